import { closest, distance } from 'fastest-levenshtein';

/** What Playwright's options are here. People bring them along by habit. */
const OURS: Record<string, string> = {
  timeout: 'Use `timeoutMs`.',
  exact: 'Use a pattern, such as /^Save$/m or /\\bSave\\b/.',
  clickCount: 'Use dblclick().',
  ignoreCase: 'Use a pattern with the flag i.',
  hasText: 'Use getRow(), or chain getByText().',
  modifiers: 'Use `shift`, `alt` and `ctrl`.',
  position: 'Use terminal.click(x, y).',
  delay: 'Each key and click is held until the program waits for it.',
  force: 'Use terminal.click(x, y).',
  useInnerText: 'Leave it out.',
};
/** A test may share one object among calls, and these change nothing that is asserted. */
const HARMLESS = ['timeoutMs', 'signal', 'quietMs', 'description', 'button', 'shift', 'alt', 'ctrl'];

const warned = new Set<string>();

/** Warns once in a process for each of Playwright's options. */
export function warnOfPlaywright(options: object | undefined): void {
  for (const name of Object.keys(options ?? {})) {
    if (!Object.hasOwn(OURS, name) || warned.has(name)) continue;
    warned.add(name);
    process.emitWarning(`ptyrx ignores Playwright's option \`${name}\`. ${OURS[name]}`, 'PtyrxWarning');
  }
}

/** For a call that decides what passes, where a misspelt option would loosen a test in silence. */
export function refuseUnknown(call: string, options: unknown, known: readonly string[]): void {
  const takes = `It takes ${known.join(', ')}.`;
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw new TypeError(`The options of ${call} must be an object, but got ${JSON.stringify(options)}. ${takes}`);
  warnOfPlaywright(options);
  const isKnown = (name: string): boolean =>
    known.includes(name) || HARMLESS.includes(name) || Object.hasOwn(OURS, name);
  const unknown = Object.keys(options).find((name) => !isKnown(name));
  if (unknown) throw new TypeError(`${call} has no option ${JSON.stringify(unknown)}. ${takes}`);
}

/** For a wait on the whole screen, which would pass on a text that such an option is meant to rule out. */
export function refuseNarrowing(call: string, options: object | undefined): void {
  const name = ['style', 'region', 'nth', 'scrollback'].find((key) => key in (options ?? {}));
  if (name) throw new TypeError(`${call} has no option "${name}". Give it to getByText, and wait for that.`);
}

const LAUNCH_OPTIONS = `cols rows cwd env descriptors scrollback theme widths checksums fastForward emulator
  timeoutMs isolate record trace`.split(/\s+/);

/** A program that was meant to be isolated must not run in the real home. Any other near miss gets a warning. */
export function checkLaunchOptions(options: object): void {
  warnOfPlaywright(options);
  for (const name of Object.keys(options).filter((key) => !LAUNCH_OPTIONS.includes(key) && !warned.has(key))) {
    const meant = closest(name, LAUNCH_OPTIONS);
    if (distance(name, meant) > (meant === 'isolate' ? 3 : 2)) continue;
    const message = `launch has no option ${JSON.stringify(name)}. Did you mean \`${meant}\`?`;
    if (meant === 'isolate') throw new TypeError(message);
    warned.add(name);
    process.emitWarning(message, 'PtyrxWarning');
  }
}
