/// <reference types="node" preserve="true" />
/// <reference lib="esnext.disposable" preserve="true" />

export { EngineError, FileError, PtyrxError, SpawnError, type SpawnErrorCode } from '../drivers/errors.js';
export type { Environment } from '../drivers/process/find-program.js';
export type { OutputName, PipeOptions } from '../drivers/process/standard-pipes.js';
export type { InheritEnv } from '../drivers/pty/inherited-environment.js';
export type { KeyTraits, PacedKey } from '../drivers/pty/key-pacer.js';
export type { Pty, PtyExit, PtyOptions } from '../drivers/pty/pty-process.js';
export type { FarPty } from '../drivers/pty/stream-pty.js';
export type { ShellName } from '../drivers/shell/dialects/dialect.js';
export type { Via } from '../drivers/shell/far/carrier.js';
export type { CommandInput } from '../drivers/shell/input-source.js';
export type { CarrierOptions } from '../drivers/shell/transport.js';
export type { Size } from '../drivers/size.js';
export { type CommandEvent, type CommandSpan, commandEvents } from '../operators/commands/command-events.js';
export { type CommandsOptions, commands } from '../operators/commands/commands.js';
export { lines } from '../operators/commands/lines.js';
export type { Mark } from '../operators/commands/mark.js';
export { type MarkEvent, type MarkOptions, marks } from '../operators/commands/marks.js';
export { type CommandSegment, type OutputOptions, segments } from '../operators/commands/segments.js';
export { type GuardOptions, guard } from '../operators/engines/guard/guard.js';
export type { GuardedInput } from '../operators/engines/guard/guarded-input.js';
export { type EngineOptions, libvterm, xtermjs } from '../operators/engines/on-engine.js';
export type { Palette } from '../operators/escapes/palette.js';
export type { CursorShape, Modes } from '../operators/model/modes.js';
export type { Theme, ThemeChoice } from '../operators/model/theme.js';
export type { Widths } from '../operators/model/widths.js';
export type {
  Capture,
  CapturedCell,
  CapturedImage,
  CapturedState,
  CapturedStyle,
} from '../operators/screen/capture.js';
export type { Cursor } from '../operators/screen/cursor.js';
export { emulate } from '../operators/screen/emulate.js';
export type {
  EmulateOptions,
  Emulator,
  EmulatorOptions,
  EmulatorSettings,
} from '../operators/screen/emulate-options.js';
export type { TextMatch } from '../operators/screen/find-text.js';
export type { Region } from '../operators/screen/geometry.js';
export type { Cell } from '../operators/screen/row.js';
export type { Screen, ScreenEngine, TextOptions } from '../operators/screen/screen.js';
export { type ScreenOptions, screen } from '../operators/screen/screen-operator.js';
export type { Color, Style } from '../operators/screen/style.js';
export type { TerminalEvent } from '../operators/screen/terminal-event.js';
export type { WaitOptions, WaitReason } from '../operators/shell/wait-reason.js';
export { type Stage, stage } from '../operators/stage.js';
export type { TerminalInput, TerminalRequest } from '../operators/terminal-input.js';
export { foldRepeats, type LineRun } from '../operators/text/fold-repeats.js';
export { type Excerpt, headAndTail } from '../operators/text/head-and-tail.js';
export { plainText } from '../operators/text/plain-text.js';
export { type ShortenOptions, shorten } from '../operators/text/shorten.js';
export type { PlainTextOptions } from '../operators/text/text-reader.js';
export { settled } from '../operators/time/settled.js';
export { RecordingError, ShellError, type ShellErrorCode, UnknownKeyError, WaitError } from './errors.js';
export { toAnimatedSvg } from './pictures/animations/animated-svg.js';
export type { AnimationOptions, Frames, TimedFrame } from './pictures/animations/film.js';
export { type GifOptions, toGif } from './pictures/animations/gif.js';
export type { Font } from './pictures/font.js';
export { toPng } from './pictures/raster/png.js';
export type { PngOptions } from './pictures/raster/rasterizer.js';
export type { ScreenshotOptions } from './pictures/screenshot.js';
export { type PictureOptions, toSvg } from './pictures/svg/svg.js';
export { fromPty, spawnPty } from './pty.js';
export { parseAsciicast } from './recordings/asciicast.js';
export { fromRecording } from './recordings/from-recording.js';
export { record } from './recordings/record.js';
export { framesOfRecording } from './recordings/recording-frames.js';
export type { MouseOptions, Point } from './screen/input/mouse.js';
export { type Locatable, Locator, type LocatorWaitOptions } from './screen/locators/locator.js';
export type { LocatorOptions, PaneOptions } from './screen/locators/query.js';
export type { StyleQuery } from './screen/locators/style-query.js';
export type { Mask, MaskLocator, MaskOptions } from './screen/mask.js';
export type { IdleOptions, ScreenOwner } from './screen/screen-owner.js';
export { type SnapshotOptions, toSnapshot } from './screen/snapshot.js';
export type { ScreenWaitOptions } from './screen/waits/wait-for-screen.js';
export { Command, type CommandListener, StartedCommand } from './shell/command.js';
export type { DetachedJob, DetachOptions, ListedJob } from './shell/detached/detached-jobs.js';
export type { RunOptions, ShellOptions } from './shell/options.js';
export type { CommandResult, StopReason } from './shell/result.js';
export { Shell } from './shell/shell.js';
export type { WaitResult } from './shell/waiter.js';
export { serveProtocol } from './sinks/protocol.js';
export { type ProcessEvents, TerminalProcess } from './sinks/terminal-process.js';
export type { IsolateOptions } from './terminal/isolated-home.js';
export type { TerminalOptions } from './terminal/launch.js';
export { type KeyOptions, Terminal, type TypeOptions } from './terminal/terminal.js';
