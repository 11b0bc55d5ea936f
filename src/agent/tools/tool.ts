import { z } from 'zod';
import { lazy } from '../../../drivers/lazy.js';
import { type KnownSecret, knownSecrets } from '../../../operators/text/known-secrets.js';
import type { Run } from '../workspace/named-shell.js';
import type { Opener, Whereabouts, Workspace } from '../workspace/workspace.js';
import { type Approve, requireApproval } from './approval.js';
import { lengthOf, NEWS, withNews } from './news.js';
import { outgoingError, outgoingReply, type Reply } from './outgoing.js';
import { type JsonSchema, toJsonSchema } from './schemas.js';
import { respell } from './spellings.js';
import { untilAborted } from './until-aborted.js';

/** Enough for the marker of a gap, even where a long cwd has taken the whole budget. */
const MIN_ROOM = 200;

/** A reason to abort a call with, that leaves its command running. */
export const CALLER_GONE = new Error('The caller has gone.');

/** Whether a client has gone or given up, and has not cancelled. The protocol has no code for this, only the wording. */
export function hasGone(reason: unknown): boolean {
  return reason === CALLER_GONE || /time[ds]?[ _-]?out|deadline/i.test(String(reason));
}

/** One use of a tool, by whatever front end. */
export interface Call {
  /** Aborting `run` or `send` interrupts the command, unless the reason is one that `hasGone` accepts. */
  readonly signal: AbortSignal;
  /** The signal is the host's own and no client's, so it interrupts a `run` even if its reason speaks of a time-out. */
  readonly isDirect?: boolean;
  /** Called each second of a wait, with the last line on the screen. */
  readonly onProgress?: (message: string) => void;
  /** The longest reply, in characters, as text and as JSON alike. */
  readonly budget: number;
  readonly maxWaitMs?: number;
  readonly opener: Opener;
  readonly approve?: Approve;
  /** Those of a keeper's client. */
  readonly secrets?: readonly KnownSecret[];
  /** For `run`, where it is no text. */
  readonly stdin?: Uint8Array;
  /** Where a person can join a command: the line that they would run. */
  readonly attachLine?: (run: Run) => string;
}

/** What a tool's handler gets. */
export interface ToolCall extends Call {
  /** Each tool that is not read-only calls this before it acts. It throws unless the host approves. */
  permit(find: () => Whereabouts | Promise<Whereabouts>): Promise<void>;
}

export interface Tool {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly isReadOnly: boolean;
  readonly inputSchema: JsonSchema;
  readonly outputSchema: z.ZodObject;
  /** Takes the input as it came. Throws for a refusal. */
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
    call: ToolCall,
  ): Reply<Parsed<Output>> | Promise<Reply<Parsed<Output>>>;
}

export type Parsed<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

const notice = z.string().optional().describe('Says that earlier shells are lost, or that this reply is cut.');

/** Adds what all tools share: the input is checked, the host is asked, and the reply has the news of jobs. */
export function defineTool<Input extends z.ZodRawShape, Output extends z.ZodRawShape>(
  definition: Definition<Input, Output>,
): Tool {
  const { input: shape, output, handle, isReadOnly = false, ...labels } = definition;
  const known = Object.keys(shape).join(', ') || 'no arguments';
  const parser = z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `Unknown argument: ${issue.keys.join(', ')}. ${labels.name} takes ${known}.`
        : undefined,
  });
  const schema = lazy(() => toJsonSchema(parser));
  return {
    ...labels,
    isReadOnly,
    get inputSchema(): JsonSchema {
      return schema();
    },
    outputSchema: z.object({ ...output, ...NEWS, notice }),
    async handle(workspace, given, call) {
      const { secrets } = workspace;
      const { env, carrier } = call.opener.options;
      secrets.learn([
        ...[process.env, env, carrier?.env].flatMap((one) => knownSecrets(one ?? {})),
        ...(call.secrets ?? []),
      ]);
      let { budget } = call;
      try {
        const { data, error } = parser.safeParse(respell(given, schema()));
        if (!data) throw new RangeError(`Nothing was done. ${error?.issues.map(describeIssue).join(' ')}`);
        const input = data as Parsed<Input> & { readonly budget?: number; id?: unknown; shell?: string };
        budget = Math.min(budget, input.budget ?? Infinity);
        await untilAborted(workspace.reattach(input.id, input.shell, call.opener), call.signal);
        const permit: ToolCall['permit'] = (find) => permitAt(find, labels.name, input, call);
        const reply = await handle(workspace, input, { ...call, budget, permit });
        // Nobody reads the reply to a cancelled call, so the news is kept for the next.
        call.signal.throwIfAborted();
        const { noteTold, ...whole } = withNews(workspace, { ...call, budget }, reply);
        noteTold();
        return await outgoingReply(whole, secrets, budget);
      } catch (error) {
        throw error === call.signal.reason ? error : await outgoingError(error, secrets, budget);
      }
    },
  };
}

/** How many characters can be added to a reply, in either of its forms. */
export function roomFor(workspace: Workspace, call: Call, reply: Reply<object>): number {
  return Math.max(MIN_ROOM, call.budget - lengthOf(withNews(workspace, call, reply)));
}

async function permitAt(
  find: () => Whereabouts | Promise<Whereabouts>,
  tool: string,
  input: Record<string, unknown>,
  { approve, signal }: Pick<Call, 'approve' | 'signal'>,
): Promise<void> {
  if (!approve) return;
  const asked = await find();
  await untilAborted(requireApproval(approve, { tool, input, ...asked }), signal);
  signal.throwIfAborted();
  // A person can take their time, and other calls go on meanwhile.
  const now = await find();
  if (now.host !== asked.host || now.cwd !== asked.cwd) await permitAt(find, tool, input, { approve, signal });
}

function describeIssue({ path, message }: z.core.$ZodIssue): string {
  return path.length === 0 ? message : `${path.join('.')}: ${message}.`;
}
