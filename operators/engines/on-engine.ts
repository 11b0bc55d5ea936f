import { defer, merge, type OperatorFunction, Subject, tap } from 'rxjs';
import { checkedDimensions, checkRequest, type EmulateOptions } from '../screen/emulate-options.js';
import type { EngineName } from '../screen/screen.js';
import type { TerminalEvent } from '../screen/terminal-event.js';
import { stage } from '../stage.js';
import type { GuardedInput, TerminalInput } from '../terminal-input.js';
import { chooseEngine } from './choose-engine.js';
import { EngineScreen } from './engine-screen.js';
import { EngineStage } from './engine-stage.js';
import { guard } from './guard/guard.js';

export type EngineOptions = Omit<EmulateOptions, 'engine' | 'emulator'>;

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

function onEngine(name: EngineName, options: EmulateOptions): OperatorFunction<TerminalInput, TerminalEvent> {
  const { scrollback, ...size } = checkedDimensions(options);
  refuseModelOptions(name === 'xterm' ? 'xtermjs' : name, options);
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

function refuseModelOptions(operator: string, { checksums, widths, theme, engine, emulator }: EmulateOptions): void {
  const asked = {
    checksums,
    engine,
    emulator,
    theme: theme !== undefined && theme !== 'dark',
    widths: widths !== undefined && widths !== 'codepoint',
  };
  const [name] = Object.entries(asked).find(([, value]) => value) ?? [];
  if (name) throw new TypeError(`${operator} cannot follow \`${name}\`, which is for ptyrx's own model. Leave it out.`);
}
