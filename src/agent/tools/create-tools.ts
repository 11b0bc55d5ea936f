import type { Observable } from 'rxjs';
import { messageOf } from '../../../drivers/errors.js';
import { checkOptions } from '../../../operators/options.js';
import type { Shell } from '../../shell/shell.js';
import type { JobEvent } from '../workspace/job.js';
import { TOOLS } from './all.js';
import type { Reply } from './outgoing.js';
import { type JsonSchema, strictSchema } from './schemas.js';
import { settingsOf, TOOL_OPTIONS, type ToolOptions, ToolServer } from './tool-server.js';

export interface ToolSetOptions extends ToolOptions {
  /** Gives schemas for OpenAI's strict mode: every argument is required, and null leaves one out. */
  readonly strict?: boolean;
}

export interface ToolResult extends Reply {
  /** The call was refused, or its input was bad. `text` says why, and so does `structured.error`. */
  readonly isError: boolean;
}

export interface CallOptions {
  /** Rejects the call with the signal's reason. It interrupts the command of a `run`, and never that of a `wait`. */
  readonly signal?: AbortSignal;
  /** Called each second of a wait, with the last line on the screen. */
  readonly onProgress?: (message: string) => void;
}

export interface AgentTool {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: JsonSchema;
  /** `approve` is not asked about these. */
  readonly isReadOnly: boolean;
  call(input?: unknown, options?: CallOptions): Promise<ToolResult>;
}

export interface ToolSet extends AsyncDisposable {
  readonly tools: readonly AgentTool[];
  /** The news of this set's jobs, as it comes and with no call. The next reply still has it. It completes with `close()`. */
  readonly events$: Observable<JobEvent>;
  /** The open shell of this name, such as for its `frames$`. Throws if there is none. */
  shell(name?: string): Shell;
  /** Tools for a subagent, with shells, ids and news of their own, within this set's limits. A name gives the same set until that is closed. */
  scope(name: string): ToolSet;
  /** Ends the shells, those of its scopes too, and all that runs in them. */
  close(): Promise<void>;
}

/** The tools of the MCP server, for an agent's own loop. */
export function createTools(given: ToolSetOptions = {}): ToolSet {
  const { strict = false, ...options } = checkOptions('createTools()', given, [...TOOL_OPTIONS, 'strict']);
  if (typeof strict !== 'boolean') throw new TypeError(`strict must be true or false, but got ${typeof strict}.`);
  return toolSetOf(new ToolServer(settingsOf('createTools()', options)), strict);
}

function toolSetOf(server: ToolServer, strict: boolean, onClose?: () => void): ToolSet {
  const tools = TOOLS.map((tool): AgentTool => {
    const { name, description, inputSchema, isReadOnly } = tool;
    const call: AgentTool['call'] = async (input, given) => {
      const { signal = new AbortController().signal, onProgress } = checkOptions("a tool's call()", given, [
        'signal',
        'onProgress',
      ]);
      try {
        signal.throwIfAborted();
        return { ...(await server.perform(tool, input, { signal, onProgress, isDirect: true })), isError: false };
      } catch (error) {
        signal.throwIfAborted();
        return { text: messageOf(error), structured: { error: messageOf(error) }, isError: true };
      }
    };
    // A copy, since some SDKs change a schema to suit their model.
    return {
      name,
      description,
      inputSchema: strict ? strictSchema(inputSchema) : structuredClone(inputSchema),
      isReadOnly,
      call,
    };
  });
  const scopes = new Map<string, ToolSet>();
  const scope = (name: string): ToolSet => {
    if (typeof name !== 'string' || name === '') throw new TypeError('scope() needs a name, such as "reviewer".');
    const set = scopes.get(name) ?? toolSetOf(server.scope(name), strict, () => scopes.delete(name));
    scopes.set(name, set);
    return set;
  };
  const close = (): Promise<void> => {
    if (!server.workspace.isClosed) onClose?.();
    return server.close();
  };
  return {
    tools,
    events$: server.workspace.jobs.events$,
    shell: (name = 'main') => server.workspace.named(name).shell,
    scope,
    close,
    [Symbol.asyncDispose]: close,
  };
}
