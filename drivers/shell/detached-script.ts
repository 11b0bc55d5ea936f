import type { Environment } from '../process/find-program.js';
import type { Dialect } from './dialects/dialect.js';
import { quoteFish, quotePwsh } from './dialects/quoting.js';
import { readScript } from './read-script.js';

export interface DetachedOrder {
  readonly text: string;
  /** As the dialect has printed it. */
  readonly state: string;
  readonly folder: string;
  readonly env: Environment;
  /** fish and PowerShell leave out of their state what the user's files define. */
  readonly readsRc: boolean;
}

/** A shell that is started with `args` reads `script` from its input, so that no variable is in a file or an argument. */
export interface DetachedScript {
  readonly args: readonly string[];
  readonly script: string;
}

/** Makes a shell without a terminal take over another's state, and run one command. */
export function detachedScript(dialect: Dialect, order: DetachedOrder): DetachedScript {
  const { text, state, folder, env, readsRc } = order;
  const given = dialect.assign('__ptyrx_exports', dialect.restore?.(state) ?? state);
  const changes = (unset: (name: string) => string): string[] =>
    Object.entries(env).map(([name, value]) => (value === undefined ? unset(name) : dialect.export(name, value)));

  if (dialect.name === 'pwsh') {
    const judged = `${text}\n\nif ($?) { exit 0 } elseif ($LASTEXITCODE) { exit $LASTEXITCODE } else { exit 1 }`;
    const read = '. ([scriptblock]::Create([Console]::In.ReadToEnd()))';
    const steps = [
      state,
      ...changes((name) => `$env:${name} = $null`),
      `. ([scriptblock]::Create(${quotePwsh(judged)}))`,
    ];
    return {
      args: [...(readsRc ? [] : ['-NoProfile']), '-NonInteractive', '-Command', read],
      script: steps.join('\n'),
    };
  }
  if (dialect.name === 'fish') {
    const hide = (name: string): string => `set -gu ${name}; set -qU ${name}; or set -eg ${name}`;
    const steps = [readScript('dialects/fish/state.fish'), given, '__ptyrx_load_state'];
    steps.push(...changes(hide).map((change) => `builtin true; ${change}; or exit 1`), `eval ${quoteFish(text)}`);
    const read = 'builtin read --null __ptyrx_script; eval $__ptyrx_script </dev/null';
    return { args: [...(readsRc ? [] : ['--no-config']), '-c', read], script: steps.join('\n') };
  }
  const { flags, prelude, load } = bourneLoader(dialect);
  const builtin = dialect.isPlain ? '\\command' : '\\builtin';
  const steps = [
    'exec </dev/null',
    dialect.assign('__ptyrx_text', ` ${text}`),
    prelude,
    given,
    // One block, so that it is parsed before the user's aliases take effect.
    `{ { ${load}; ${dialect.changeTo(folder)}; } >/dev/null 2>&1`,
    ...changes((name) => `${builtin} unset -v ${name}`).map((change) => `${change} || ${builtin} exit 1`),
    // Without this, the rest of the command would run after a program that catches SIGINT.
    `${builtin} trap 'exit 130' INT; }`,
  ];
  // The text has an `eval` of its own, so that an error message counts its lines alone.
  const read = `eval "$(cat)"; ${dialect.isPlain ? '' : 'builtin '}eval "$__ptyrx_text"`;
  return { args: [...flags, '-c', read], script: steps.join('\n') };
}

function bourneLoader({ name }: Dialect): { flags: string[]; prelude: string; load: string } {
  if (name === 'zsh') {
    const options = 'builtin emulate "$__ptyrx_emulation"; options=("${__ptyrx_options[@]}")';
    const load = `__ptyrx_load_state; builtin set -- "\${__ptyrx_arguments[@]}"; ${options}`;
    return { flags: ['--no-rcs'], prelude: readScript('dialects/zsh/state.zsh'), load };
  }
  if (name === 'bash') {
    const load = 'builtin eval "$__ptyrx_exports"; builtin set ${__ptyrx_suspended:+"-$__ptyrx_suspended"} --';
    return { flags: ['--norc'], prelude: '__ptyrx_lost=', load };
  }
  const load = 'command eval "$__ptyrx_exports"; set ${__ptyrx_carried_options:+"-$__ptyrx_carried_options"} --';
  return { flags: [], prelude: `__ptyrx_per_shell='PWD SHLVL'\n${readScript('dialects/sh/state.sh')}`, load };
}
