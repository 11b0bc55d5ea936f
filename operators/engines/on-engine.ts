import { defer, merge, type OperatorFunction, Subject, tap } from 'rxjs';
import { findLibvterm, type LibvtermSearch } from '../../drivers/emulator/find-libvterm.js';
import type { Libvterm } from '../../drivers/emulator/libvterm.js';
import { EngineError } from '../../drivers/errors.js';
import { checkOptions } from '../options.js';
import { checkedDimensions, checkRequest, EMULATOR_OPTIONS, type EmulateOptions } from '../screen/emulate-options.js';
import { Scrollback } from '../screen/scrollback.js';
import type { TerminalEvent } from '../screen/terminal-event.js';
import { stage } from '../stage.js';
import type { TerminalInput } from '../terminal-input.js';
import type { EngineName } from './engine.js';
import { EngineStage } from './engine-stage.js';
import { guard } from './guard/guard.js';
import type { GuardedInput } from './guard/guarded-input.js';
import { LibvtermEngine } from './libvterm-engine.js';
import { XtermEngine } from './xterm-engine.js';

export type EngineOptions = Omit<EmulateOptions, 'emulator'>;

const ENGINE_OPTIONS = EMULATOR_OPTIONS.filter((name) => name !== 'emulator');
const searches = new Map<string | undefined, LibvtermSearch>();

/**
 * `emulate()` on libvterm, which is the terminal inside Neovim and Vim. Only the guard stands in front of it, so the
 * widths, the replies and the quirks are its own. Without libvterm 0.3, a subscription gets an `EngineError`.
 *
 * ```
 * source    --(hi BEL)--(ESC[6n)--{frame}--|
 * libvterm  --bell------reply-----frame----|
 * ```
 *
 * @example
 * await Terminal.launch('htop', [], { emulator: libvterm });
 */
export function libvterm(options: EngineOptions = {}): OperatorFunction<TerminalInput, TerminalEvent> {
  return onEngine('libvterm', options);
}

/**
 * `emulate()` on xterm.js, which is the terminal inside VS Code, with the widths of Unicode 11. Only the guard stands
 * in front of it.
 *
 * ```
 * source   --(hi BEL)--(ESC[6n)--{frame}--|
 * xtermjs  --bell------reply-----frame----|
 * ```
 *
 * @example
 * fromRecording('demo.cast').pipe(screen({ emulator: xtermjs }));
 */
export function xtermjs(options: EngineOptions = {}): OperatorFunction<TerminalInput, TerminalEvent> {
  return onEngine('xterm', options);
}

/** The engine of the vtermdriver protocol: the one that is named, or libvterm where it is found, or else xterm.js. */
export function protocolEngine(name?: string): typeof libvterm {
  if (name !== undefined && name !== 'libvterm' && name !== 'xterm')
    throw new EngineError(`PTYRX_ENGINE must be "libvterm" or "xterm", but got ${JSON.stringify(name)}.`);
  return libraryFor(name) ? libvterm : xtermjs;
}

function onEngine(name: EngineName, options: EngineOptions): OperatorFunction<TerminalInput, TerminalEvent> {
  const call = name === 'xterm' ? 'xtermjs()' : 'libvterm()';
  refuseModelOptions(call, checkOptions(call, options, ENGINE_OPTIONS));
  const { scrollback, ...size } = checkedDimensions(options);
  return (source) =>
    defer(() => {
      const ownRequests = new Subject<TerminalInput>();
      return merge(ownRequests, source.pipe(tap({ next: checkRequest, complete: () => ownRequests.complete() }))).pipe(
        guard({ ...size, skipBeyond: options.fastForward === false ? undefined : scrollback }),
        stage<GuardedInput, TerminalEvent>((emit, lifetime) => {
          const kept = new Scrollback(scrollback);
          const library = libraryFor(name);
          const engine = library ? new LibvtermEngine(library, size, kept) : new XtermEngine(size, kept);
          const machine = new EngineStage(engine, size, kept, emit, () => ownRequests.next({ type: 'frame' }));
          lifetime.add(() => machine.dispose());
          return machine;
        }),
      );
    });
}

/** An engine that is asked for is used, or fails. Otherwise libvterm is used where it is found. None means xterm.js. */
function libraryFor(asked: EngineName | undefined): Libvterm | undefined {
  if (asked === 'xterm') return undefined;
  const file = process.env.PTYRX_LIBVTERM;
  const search = searches.get(file) ?? findLibvterm();
  searches.set(file, search);
  const { found, passedOver } = search;
  if (found || asked === undefined) return found?.library;
  const tried = passedOver.map(({ file, reason }) => `\n  ${file}: ${reason}`).join('');
  throw new EngineError(
    `libvterm 0.3 was asked for and not found.${tried}\nRun \`npx ptyrx setup\`, or name the file in PTYRX_LIBVTERM.`,
  );
}

function refuseModelOptions(operator: string, { checksums, widths, theme }: EngineOptions): void {
  const asked = {
    checksums,
    theme: theme !== undefined && theme !== 'dark',
    widths: widths !== undefined && widths !== 'codepoint',
  };
  const [name] = Object.entries(asked).find(([, value]) => value) ?? [];
  if (name) throw new TypeError(`${operator} cannot follow \`${name}\`, which is for ptyrx's own model. Leave it out.`);
}
