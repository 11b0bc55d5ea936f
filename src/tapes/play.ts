import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { onFile } from '../../drivers/errors.js';
import { PictureFile } from '../pictures/picture-file.js';
import type { Terminal } from '../terminal/terminal.js';
import { checkNeeds, launchTape } from './launch-tape.js';
import { checkOutputs, writeOutput, writeScreenshot } from './outputs.js';
import { atPlace } from './perform.js';
import { shoot } from './shoot.js';
import { type Action, type Tape, TapeError } from './tape.js';
import { TEXT_FORMATS } from './text-outputs.js';

interface Playing {
  /** Once this has been aborted, no further file is begun. */
  readonly signal: AbortSignal;
  status(text: string): void;
  onLaunch(terminal: Terminal): unknown;
}

/** Nothing is written until the whole tape has run, so a tape that fails leaves its old outputs as they were. */
export async function playTape(tape: Tape, { signal, status, onLaunch }: Playing): Promise<void> {
  const { settings, outputs, actions } = tape;
  if (outputs.length > 0 && actions[0]?.type === 'hide' && !actions.some(({ type }) => type === 'show'))
    throw new TapeError(actions[0].at, 'This hides the whole tape, so its outputs would be empty. Add a Show.');
  checkNeeds(tape);
  checkOutputs(tape);
  for (const { path, at } of [...outputs, ...actions.filter((action) => action.type === 'screenshot')])
    await atPlace(at, () => checkWritable(path));

  const terminal = await launchTape(tape);
  onLaunch(terminal);
  const wantsPages = outputs.some(({ path }) => TEXT_FORMATS[endingOf(path)] && endingOf(path) !== '.cast');
  let done = 0;
  const onAction = ({ at }: Action): void => status(`Playing line ${at.line}: step ${++done} of ${actions.length}`);
  const take = await shoot(terminal, tape, { wantsPages, onAction }).finally(() => terminal.close());

  for (const { path, at } of outputs) {
    signal.throwIfAborted();
    const format = TEXT_FORMATS[endingOf(path)];
    const onProgress = (part: number): void => status(`Writing ${path}: ${Math.floor(part * 100)}%`);
    await atPlace(at, () =>
      format
        ? new PictureFile(path, [endingOf(path)]).write(format(take, settings), { makesFolder: true })
        : writeOutput(path, take, settings, onProgress),
    );
  }
  for (const { path, at, screen } of take.screenshots) {
    signal.throwIfAborted();
    status(`Writing ${path}`);
    await atPlace(at, () => writeScreenshot(path, screen, settings));
  }
}

function endingOf(path: string): string {
  return path.endsWith('/') ? '' : extname(path).toLowerCase();
}

/** Folders are made as they are needed, so the nearest one that exists decides. */
function checkWritable(path: string): void {
  let folder = dirname(resolve(path));
  while (!existsSync(folder)) folder = dirname(folder);
  onFile(`write ${JSON.stringify(path)}`, 'Name a file in a writable folder.', () =>
    accessSync(`${folder}/`, constants.W_OK),
  );
}
