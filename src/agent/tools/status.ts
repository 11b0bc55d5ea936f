import { z } from 'zod';
import type { Excerpt } from '../../../operators/text/head-and-tail.js';
import { abbreviate } from '../workspace/abbreviate.js';
import { jsonLength } from '../workspace/json-length.js';
import type { Run } from '../workspace/named-shell.js';
import type { Workspace } from '../workspace/workspace.js';
import { adviceFor, type Standing } from './advice.js';
import { excerpt, shortened } from './excerpt.js';
import { describeHighlights, highlightsOf } from './highlights.js';
import type { Reply } from './outgoing.js';
import { type Call, type Parsed, roomFor } from './tool.js';

export const WAIT_REASON = z.enum(['completed', 'pattern', 'password', 'fullscreen', 'input', 'timeout']);
export const HIGHLIGHTED = z.array(z.string()).describe('Text that stands out, such as the selected button.');
export const OPENED = z.string().optional().describe('The shell is new: its program, and its user and host.');

export const STATUS = {
  id: z.number(),
  shell: z.string(),
  opened: OPENED,
  reason: z.enum([...WAIT_REASON.options, 'running']),
  certain: z.boolean().optional().describe('For input and password. False means that it is a guess.'),
  exitCode: z.number().nullable().describe('Null while it runs.'),
  signal: z.string().nullable(),
  stoppedBy: z.string().optional().describe('It did not end by itself.'),
  lost: z.string().optional().describe('A detached job was killed, or its host has restarted.'),
  cwd: z.string(),
  shellExited: z.boolean(),
  shellRestarted: z.boolean(),
  notCarried: z.array(z.string()).optional().describe('What a job or a new shell could not take over.'),
  meanwhile: z.string().optional().describe('What hooks and & jobs have printed outside any command.'),
  text: z.string().describe('The output that is new, or for fullscreen the screen.'),
  stderr: z
    .string()
    .optional()
    .describe('All of standard error, if it was kept separate. A long one loses its middle.'),
  omittedCharacters: z.number(),
  omittedLines: z.number(),
  highlighted: HIGHLIGHTED.optional(),
  advice: z.string().optional().describe('What to do next.'),
};

export type StatusReply = Reply<Parsed<typeof STATUS>>;

const MEANWHILE_SHARE = 0.2;
const STDERR_FRAME = ',"stderr":""'.length;
const NOTHING: Excerpt = { text: '', omittedCharacters: 0, omittedLines: 0 };
/** Takes as much of a reply as any omission can. */
const MOST_OMITTED: Excerpt = { text: '\n', omittedCharacters: 999_999_999, omittedLines: 999_999_999 };

export function describeOpened(opened: string | undefined): string {
  return opened === undefined ? '' : `[opened a new shell: ${opened}]\n`;
}

/** Keeps the text so far for the next reply, so that the pattern of the next wait does not see it. */
export async function setTextAside(run: Run, { signal }: Call): Promise<void> {
  const { text } = await run.command.wait({ timeoutMs: 0, until: ['completed'], signal });
  run.textBeforeKeys = joinNews(run.textBeforeKeys, text);
}

/** An unfinished line comes again when it has grown. */
function joinNews(earlier: string | undefined, later: string): string {
  if (!earlier || later === '') return earlier || later;
  const start = earlier.lastIndexOf('\n') + 1;
  return (later.startsWith(earlier.slice(start)) ? earlier.slice(0, start) : `${earlier}\n`) + later;
}

/** Says how a command stands after a wait, and what a model can do next. */
export async function statusOf(workspace: Workspace, run: Run, waited: Standing, call: Call): Promise<StatusReply> {
  const { id, name, shell, command, transcript } = run;
  const { reason, certain } = waited;
  const passage = transcript.takeNew();
  const { secrets } = workspace;
  const text = joinNews(run.textBeforeKeys, waited.text);
  run.textBeforeKeys = undefined;
  const result = reason === 'completed' ? await command.result : undefined;
  workspace.jobs.noteRead(id, reason);
  const screen = result || run.order.detach ? undefined : command.screen;
  const isFullscreen = reason === 'fullscreen' || screen?.modes.alternateScreen;
  const highlighted =
    screen && isFullscreen ? highlightsOf(screen, secrets.rowsOf(screen), call.budget / 10) : undefined;
  const opened = workspace.takeOpened(name);
  const notCarried = result ? (result.notCarried ?? []) : command.notCarried.slice(run.toldOfNotCarried);
  run.toldOfNotCarried = command.notCarried.length;
  const unseen = command.meanwhile.slice(run.toldOfMeanwhile);
  run.toldOfMeanwhile += unseen.length;
  const { text: meanwhile } = await excerpt(secrets.hide(unseen), call.budget * MEANWHILE_SHARE);
  // A job's own last folder is not where the next command runs.
  const cwd = result && !run.isBackground ? result.cwd : shell.cwd;
  const { exitCode = null, signal = null, shellExited = false, shellRestarted = false, stoppedBy } = result ?? {};
  const ending = result ? `, exit code ${exitCode}${signal ? ` (${signal})` : ''}` : '';

  let stderr: string | undefined;
  const replyWith = (shown: Excerpt): StatusReply => {
    const advice = adviceFor(workspace, run, { ...waited, notCarried }, result, shown.omittedCharacters, call);
    const notes = [
      `[${stoppedBy ? `stopped by ${stoppedBy}` : reason}${ending}; cwd ${abbreviate(cwd)}; command id ${id}]`,
      describeHighlights(highlighted),
      advice,
    ];
    const before = meanwhile && `[meanwhile, outside this command:]\n${withLineEnd(meanwhile)}[this command:]\n`;
    const after = stderr ? `[stderr:]\n${withLineEnd(stderr)}` : '';
    return {
      text: describeOpened(opened) + before + withLineEnd(shown.text) + after + notes.filter(Boolean).join('\n'),
      structured: {
        id,
        shell: name,
        ...(opened && { opened }),
        reason,
        ...(certain !== undefined && { certain }),
        exitCode,
        signal,
        ...(stoppedBy && { stoppedBy }),
        ...(result?.lost && { lost: result.lost }),
        cwd,
        shellExited,
        shellRestarted,
        ...(notCarried.length > 0 && { notCarried: [...notCarried] }),
        ...(meanwhile && { meanwhile }),
        ...shown,
        ...(stderr !== undefined && { stderr }),
        ...(highlighted && { highlighted }),
        ...(advice !== '' && { advice }),
      },
    };
  };
  if (result?.stderr !== undefined) {
    // Each of the two gets half of the room, and what the other does not need.
    const shared = roomFor(workspace, call, replyWith(MOST_OMITTED)) - STDERR_FRAME;
    const share = Math.max(shared / 2, shared - jsonLength(text.slice(0, shared)));
    stderr = (await excerpt(secrets.hide(result.stderr), Math.floor(share))).text;
  }
  const room = roomFor(workspace, call, replyWith(MOST_OMITTED));
  if (screen && reason === 'fullscreen')
    return replyWith(await excerpt(secrets.rowsOf(screen).join('\n').trimEnd(), room));
  const exactRoom = roomFor(workspace, call, replyWith(NOTHING)) - 1;
  const whole = text.length <= exactRoom ? secrets.hide(text) : undefined;
  return replyWith(
    whole !== undefined && jsonLength(whole) <= exactRoom
      ? { ...NOTHING, text: whole }
      : await shortened(passage(), room),
  );
}

function withLineEnd(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}
