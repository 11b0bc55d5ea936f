import type { Model } from './model.js';

/** The states that DECRPM reports. */
const [UNKNOWN, SET, RESET, ALWAYS_SET, ALWAYS_RESET] = [0, 1, 2, 3, 4];
const GRAPHEME_CLUSTERS = 2027;
/** ECMA-48 defines the modes up to this one. All but two serve terminals that edit and send forms. */
const LAST_ANSI_MODE = 22;
const NO_LOCAL_ECHO = 12;

export function reportMode(mode: number, { settings }: Model): string {
  const isSet = { 4: settings.inserts, 20: settings.modes.newline }[mode];
  const fixed = mode === NO_LOCAL_ECHO ? ALWAYS_SET : mode >= 1 && mode <= LAST_ANSI_MODE ? ALWAYS_RESET : UNKNOWN;
  return `\x1b[${mode};${stateOf(isSet) ?? fixed}$y`;
}

/** How widths are measured is the host's choice, so a program cannot change mode 2027. */
export function reportPrivateMode(mode: number, model: Model, measuresClusters: boolean): string {
  const fixed = mode !== GRAPHEME_CLUSTERS ? UNKNOWN : measuresClusters ? ALWAYS_SET : ALWAYS_RESET;
  return `\x1b[?${mode};${stateOf(model.privateMode(mode)) ?? fixed}$y`;
}

function stateOf(isSet: boolean | undefined): number | undefined {
  if (isSet === undefined) return undefined;
  return isSet ? SET : RESET;
}
