// The code points after the categories are those that one engine or the other also draws without a column of their own.
const COMBINING = /[\p{Mn}\p{Me}\p{Cf}\u06de\u1160-\u11ff\u302e\u302f]|\u1734|\u{1171e}/u;
const FIRST_COMBINING = 0x300;
const YES = 1;
const NO = 2;

let known: Uint8Array | undefined;

/** Whether a character joins the one before it instead of taking a cell. */
export function isCombining(codePoint: number): boolean {
  if (codePoint < FIRST_COMBINING) return false;
  known ??= new Uint8Array(0x110000);
  known[codePoint] ||= COMBINING.test(String.fromCodePoint(codePoint)) ? YES : NO;
  return known[codePoint] === YES;
}
