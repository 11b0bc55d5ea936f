import { z } from 'zod';
import type { EndedJob } from '../workspace/jobs.js';
import type { Run } from '../workspace/named-shell.js';
import type { Opener, Workspace } from '../workspace/workspace.js';

/** Of the budget, this much is kept for what a reply says around the command's text. */
const FRAME_CHARACTERS = 700;
const MIN_ROOM = 100;

/** A reason to abort a call with, that leaves its command running. */
export const CALLER_GONE = new Error('The caller has gone.');

/** One use of a tool, by whatever front end. */
export interface Call {
  /** Aborting interrupts the command, unless the reason is `CALLER_GONE`, or says that the caller has timed out. */
  readonly signal: AbortSignal;
  /** Called each second of a wait, with the last line on the screen. */
  readonly onProgress?: (message: string) => void;
  /** The longest reply, in characters. */
  readonly budget: number;
  readonly maxWaitMs?: number;
  readonly opener: Opener;
  /** Where a person can join a command: the line that they would run. */
  readonly attachLine?: (run: Run) => string;
}

/** Each of the two suffices alone. */
export interface Reply<Structured = Record<string, unknown>> {
  readonly text: string;
  readonly structured: Structured;
}

export interface Tool {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly isReadOnly: boolean;
  readonly inputSchema: z.ZodObject;
  readonly outputSchema: z.ZodObject;
  /** `input` is what `inputSchema` has parsed. */
  handle(workspace: Workspace, input: unknown, call: Call): Promise<Reply>;
}

interface Definition<Input extends z.ZodRawShape, Output extends z.ZodRawShape>
  extends Pick<Tool, 'name' | 'title' | 'description'> {
  readonly isReadOnly?: boolean;
  readonly input: Input;
  readonly output: Output;
  handle(
    workspace: Workspace,
    input: Parsed<Input>,
    call: Call,
  ): Reply<Parsed<Output>> | Promise<Reply<Parsed<Output>>>;
}

export type Parsed<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

const ended = z
  .array(z.object({ id: z.number(), exitCode: z.number().nullable() }))
  .describe('The background jobs that have ended since the last reply.');

const notice = z.string().optional().describe('Says that the shells of earlier calls are lost, if they are.');

/** Adds what all tools share: unknown arguments are refused, and the reply has the news of jobs that have ended. */
export function defineTool<Input extends z.ZodRawShape, Output extends z.ZodRawShape>(
  definition: Definition<Input, Output>,
): Tool {
  const { input, output, handle, isReadOnly = false, ...labels } = definition;
  const known = Object.keys(input).join(', ') || 'no arguments';
  return {
    ...labels,
    isReadOnly,
    inputSchema: z.strictObject(input, {
      error: (issue) =>
        issue.code === 'unrecognized_keys'
          ? `Unknown argument: ${issue.keys.join(', ')}. Nothing was done. ${labels.name} takes ${known}.`
          : undefined,
    }),
    outputSchema: z.object({ ...output, ended, notice }),
    async handle(workspace, parsed, call) {
      const { text, structured } = await handle(workspace, parsed as Parsed<Input>, call);
      // Nobody reads the reply to a cancelled call, so the news is kept for the next.
      call.signal.throwIfAborted();
      const { ended } = workspace.jobs;
      for (const { id } of ended) workspace.jobs.noteReported(id);
      return { text: text + newsOf(ended), structured: { ...structured, ended } };
    },
  };
}

/** How many characters of a command's text fit in the reply, if `taken` go to something else. */
export function roomFor(workspace: Workspace, { budget }: Call, taken = 0): number {
  return Math.max(MIN_ROOM, budget - FRAME_CHARACTERS - taken - newsOf(workspace.jobs.ended).length);
}

function newsOf(ended: readonly EndedJob[]): string {
  if (ended.length === 0) return '';
  const jobs = ended.map(({ id, exitCode }) => `id ${id} (${exitCode === null ? 'not run' : `exit code ${exitCode}`})`);
  return `\nBackground jobs that have ended: ${jobs.join(', ')}.`;
}
