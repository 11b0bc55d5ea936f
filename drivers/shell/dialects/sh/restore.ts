import { earlierLosses, ignoredSignals, lose, restoreLimits, sectionsOf, statementsOf } from '../printed-state.js';
import { quotePosix as quote } from '../quoting.js';

/** These are ours to set, or are on only while a command runs. */
const OWN_OPTION =
  / (allexport|emacs|errexit|hist\w+|ignoreeof|interactive|monitor|noexec|nounset|onecmd|stdin|verbose|vi|xtrace)$/;

/** Turns what `__ptyrx_print_state` has printed into a script. Each part is loaded alone, so that one failure costs no other. */
export function restoreSh(state: string): string {
  const [notes, settings, options, soft, hard, traps, aliases, variables, exported, readOnly] = sectionsOf(state);
  const [suspended, umask] = settings.split('\n');
  const statements = [
    ...statementsOf(options).filter((option) => !OWN_OPTION.test(option)),
    ...ignoredSignals(traps),
    `umask ${umask}`,
  ];
  return [
    // One block, so that it is parsed before the aliases take effect, and once those of the rc file have gone.
    '\\__ptyrx_clear_state\n{',
    ...earlierLosses(notes),
    ...[variables, exported, readOnly].flatMap(statementsOf).flatMap(restoreVariable),
    ...statements.map((statement) => `command ${statement}`),
    ...restoreLimits(soft, hard, 'command', 'exec /bin/sh'),
    ...statementsOf(aliases).flatMap(restoreAlias),
    `__ptyrx_carried_options=${suspended.replace(/[^auvx]/g, '')}`,
    '}',
  ].join('\n');
}

function restoreVariable(statement: string): string[] {
  const name = /^(?:export |readonly )?(\w+)(?:=|$)/.exec(statement)?.[1];
  if (name?.startsWith('__ptyrx_argument')) return [statement];
  if (!name || name.startsWith('__ptyrx_')) return [];
  return [`! __ptyrx_is_users ${name} || command eval ${quote(statement)} || ${lose(`the variable ${name}`)}`];
}

/** dash quotes the name along with the value. */
function restoreAlias(statement: string): string[] {
  const definition = statement.replace(/^alias /, '');
  return /^'?__ptyrx_/.test(definition) ? [] : [`command alias ${definition}`];
}
