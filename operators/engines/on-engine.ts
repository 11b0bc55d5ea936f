import { defer, merge, type OperatorFunction, Subject, tap } from 'rxjs';
import { EngineError } from '../../drivers/errors.js';
import { checkOptions } from '../options.js';
import { checkedDimensions, checkRequest, EMULATOR_OPTIONS, type EmulateOptions } from '../screen/emulate-options.js';
import type { TerminalEvent } from '../screen/terminal-event.js';
import { stage } from '../stage.js';
import type { TerminalInput } from '../terminal-input.js';
import { chooseEngine } from './choose-engine.js';
import type { EngineName } from './engine.js';
import { EngineScreen } from './engine-screen.js';
import { EngineStage } from './engine-stage.js';
import { guard } from './guard/guard.js';
import type { GuardedInput } from './guard/guarded-input.js';

export type EngineOptions = Omit<EmulateOptions, 'emulator'>;

const ENGINE_OPTIONS = EMULATOR_OPTIONS.filter((name) => name !== 'emulator');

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
  return chooseEngine(name).name === 'libvterm' ? libvterm : xtermjs;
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
          const screen = new EngineScreen(chooseEngine(name), size, scrollback);
          const engine = new EngineStage(screen, emit, () => ownRequests.next({ type: 'frame' }));
          lifetime.add(() => engine.dispose());
          return engine;
        }),
      );
    });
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
