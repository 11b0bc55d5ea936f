import type { McpServer, ServerContext } from '@modelcontextprotocol/server';
import { checkDuration } from '../../operators/check-duration.js';
import type { ShellOptions } from '../shell/options.js';
import { TOOLS } from '../tools/all.js';
import type { Call, Reply, Tool } from '../tools/tool.js';
import { Workspace } from '../workspace/workspace.js';

export const MIN_BUDGET = 1000;

export interface ToolOptions extends ShellOptions {
  /** The longest reply, in characters. The default is 20,000. */
  readonly budget?: number;
  /** The default is 8. */
  readonly maxShells?: number;
  /** No wait lasts longer, whatever its `timeoutMs`. For clients that give up on a long request. */
  readonly maxWaitMs?: number;
}

export interface RegisteredTools extends AsyncDisposable {
  /** Ends the shells, and all that runs in them. The tools can open new ones only if the server connects again. */
  close(): Promise<void>;
}

/** Adds the shell tools to a server of your own. The shells are closed when its connection is. */
export function registerTools(server: McpServer, options: ToolOptions = {}): RegisteredTools {
  const { budget = 20_000, maxShells = 8, maxWaitMs, ...shellOptions } = options;
  if (!(budget >= MIN_BUDGET)) throw new RangeError(`budget must be at least ${MIN_BUDGET}, but got ${budget}.`);
  if (!(maxShells >= 1)) throw new RangeError(`maxShells must be 1 or more, but got ${maxShells}.`);
  checkDuration('maxWaitMs', maxWaitMs);
  const opener = { options: shellOptions, maxShells };
  let workspace = new Workspace();
  addTools(server, (tool, input, call) => tool.handle(workspace, input, { ...call, budget, maxWaitMs, opener }));
  let closing: Promise<unknown> = Promise.resolve();
  const close = async (): Promise<void> => {
    closing = Promise.all([closing, workspace.closeAll()]);
    await closing;
  };
  const { onclose } = server.server;
  server.server.onclose = (): void => {
    void close();
    workspace = new Workspace();
    onclose?.();
  };
  return { close, [Symbol.asyncDispose]: close };
}

/** Declares the tools, and leaves their work to `perform`. */
export function addTools(
  server: McpServer,
  perform: (tool: Tool, input: unknown, call: Pick<Call, 'signal' | 'onProgress'>) => Promise<Reply>,
): void {
  for (const tool of TOOLS) {
    const { name, title, description, inputSchema, outputSchema, isReadOnly } = tool;
    const annotations = { readOnlyHint: isReadOnly };
    server.registerTool(
      name,
      { title, description, inputSchema, outputSchema, annotations },
      async (input, context) => {
        const { text, structured } = await perform(tool, input, callOf(context));
        return { content: [{ type: 'text', text }], structuredContent: structured };
      },
    );
  }
}

function callOf({ mcpReq: request }: ServerContext): Pick<Call, 'signal' | 'onProgress'> {
  const { signal } = request;
  const progressToken = request._meta?.progressToken;
  if (progressToken === undefined) return { signal };
  let progress = 0;
  const onProgress = (message: string): void => {
    const params = { progressToken, progress: ++progress, message };
    if (!signal.aborted) request.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
  return { signal, onProgress };
}
