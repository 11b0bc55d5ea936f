// Reads the state that bash and sh print. Sorting it out here keeps each command's share of the work small.
import { NOT_CARRIED, notCarriedIn } from './dialect.js';
import { quotePosix } from './quoting.js';

/** Ends a far shell's state whose last section, the functions, is the same as before. */
const SAME_FUNCTIONS = '#ptyrx-same-functions';

/** The first line is the one that parts the sections. It has the nonce, so that no value contains it. */
export function sectionsOf(state: string): string[] {
  return state.split(state.slice(0, state.indexOf('\n') + 1)).slice(1);
}

export function completeState(arrived: string, earlier: string): string {
  if (!arrived.endsWith(SAME_FUNCTIONS)) return arrived;
  return arrived.slice(0, -SAME_FUNCTIONS.length) + sectionsOf(earlier).at(-1);
}

/** Splits at the line feeds that are outside quotes. */
export function statementsOf(section = ''): string[] {
  return (
    section.match(/(?:[^\n"'\\$]+|"[^"\\]*(?:\\.[^"\\]*)*"|\$'[^'\\]*(?:\\.[^'\\]*)*'|'[^']*'|\\.|[^\n])+/gs) ?? []
  );
}

/** Makes the new shell name a loss in the first state that it prints. */
export function lose(phrase: string): string {
  return `__ptyrx_lost=$__ptyrx_lost${quotePosix(`${NOT_CARRIED}${phrase}\n`)}`;
}

export function earlierLosses(notes: string): string[] {
  return notCarriedIn(notes).map(lose);
}

/** A subshell keeps only the traps that ignore a signal. Those of job control are the shell's own. */
export function ignoredSignals(traps: string): string[] {
  return statementsOf(traps).filter((trap) =>
    /^trap -- '' (?!(SIG)?(TSTP|TTIN|TTOU|URG)$|EXIT|ERR|DEBUG|RETURN)/.test(trap),
  );
}

/**
 * Sets each limit that differs, once a subshell has shown that it can still open a file and start a program under it.
 * `soft` and `hard` have a line for each limit, which ends in `-FLAG) VALUE`. The same must be in __ptyrx_soft and
 * __ptyrx_hard for the new shell.
 */
export function restoreLimits(soft: string, hard: string, builtin: string, program: string): string[] {
  const hardLines = hard.split('\n');
  return soft.split('\n').flatMap((line, index) => {
    const [, flag, value] = /-(\w)\) (\w+)$/.exec(line) ?? [];
    if (!flag) return [];
    const setSoft = `${builtin} ulimit -S -${flag} ${value}`;
    const set = `${setSoft}; ${builtin} ulimit -H -${flag} ${hardLines[index].split(' ').at(-1)} && ${setSoft}`;
    const isSame = `*${quotePosix(`${line}\n`)}*/*${quotePosix(`${hardLines[index]}\n`)}*`;
    const works = `(${set} && (${program} -c : 9</dev/null) </dev/null && ${builtin} true)`;
    return `case $__ptyrx_soft/$__ptyrx_hard in ${isSame}) ;; *) if ${works}; then ${set}; else ${lose(`ulimit -${flag} ${value}`)}; fi ;; esac`;
  });
}
