import { z } from 'zod';
import type { WaitResult } from '../shell/waiter.js';
import { abbreviate } from '../workspace/abbreviate.js';
import type { Run } from '../workspace/named-shell.js';
import type { Workspace } from '../workspace/workspace.js';
import { adviceFor } from './advice.js';
import { excerpt } from './excerpt.js';
import { describeHighlights, highlightsOf } from './highlights.js';
import { type Call, type Parsed, type Reply, roomFor } from './tool.js';

export const REASON = z.enum(['completed', 'pattern', 'password', 'fullscreen', 'input', 'timeout']);
export const HIGHLIGHTED = z.array(z.string()).describe('Text that stands out, such as the selected button.');

export const STATUS = {
  id: z.number(),
  shell: z.string(),
  reason: REASON,
  certain: z.boolean().optional().describe('For input and password. False means that it is a guess.'),
  exitCode: z.number().nullable().describe('Null while it runs.'),
  signal: z.string().nullable(),
  cwd: z.string(),
  shellExited: z.boolean(),
  shellRestarted: z.boolean(),
  text: z.string().describe('The output that is new, or for fullscreen the screen.'),
  omittedCharacters: z.number(),
  omittedLines: z.number(),
  highlighted: HIGHLIGHTED.optional(),
  advice: z.string().optional().describe('What to do next.'),
};

export type StatusReply = Reply<Parsed<typeof STATUS>>;

/** Says how a command stands after a wait, and what a model can do next. */
export async function statusOf(workspace: Workspace, run: Run, waited: WaitResult, call: Call): Promise<StatusReply> {
  const { id, name, shell, command } = run;
  const { reason, certain } = waited;
  const result = reason === 'completed' ? await command.result : undefined;
  if (result) workspace.jobs.noteReported(id);
  const screen = result ? undefined : command.screen;
  const isFullscreen = reason === 'fullscreen' || screen?.modes.alternateScreen;
  const highlighted = screen && isFullscreen ? highlightsOf(screen, call.budget / 10) : undefined;
  const highlights = describeHighlights(highlighted);
  const shown = await excerpt(
    screen && reason === 'fullscreen' ? screen.text().trimEnd() : waited.text,
    roomFor(workspace, call, highlights.length),
  );
  const cwd = result?.cwd ?? shell.cwd;
  const { exitCode = null, signal = null, shellExited = false, shellRestarted = false } = result ?? {};
  const advice = adviceFor(run, waited, result, shown.omittedCharacters, call.attachLine?.(run));
  const ending = result ? `, exit code ${exitCode}${signal ? ` (${signal})` : ''}` : '';
  const notes = [`[${reason}${ending}; cwd ${abbreviate(cwd)}; command id ${id}]`, highlights, advice];
  const body = shown.text === '' || shown.text.endsWith('\n') ? shown.text : `${shown.text}\n`;
  return {
    text: body + notes.filter(Boolean).join('\n'),
    structured: {
      id,
      shell: name,
      reason,
      ...(certain !== undefined && { certain }),
      exitCode,
      signal,
      cwd,
      shellExited,
      shellRestarted,
      ...shown,
      ...(highlighted && { highlighted }),
      ...(advice !== '' && { advice }),
    },
  };
}
