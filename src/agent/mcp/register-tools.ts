import type { McpServer, ServerContext, StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import { TOOLS } from '../tools/all.js';
import type { Reply } from '../tools/outgoing.js';
import type { JsonSchema } from '../tools/spellings.js';
import type { Tool } from '../tools/tool.js';
import { type Caller, settingsOf, type ToolOptions, ToolServer } from '../tools/tool-server.js';

export interface RegisteredTools extends AsyncDisposable {
  /** Ends the shells, and all that runs in them. The tools can open new ones only if the server connects again. */
  close(): Promise<void>;
}

/** Adds the shell tools to a server of your own. The shells are closed when its connection is. */
export function registerTools(server: McpServer, options: ToolOptions = {}): RegisteredTools {
  const tools = new ToolServer(settingsOf('registerTools()', options));
  addTools(server, (...call) => tools.perform(...call));
  const close = (): Promise<void> => tools.close();
  const { onclose } = server.server;
  server.server.onclose = (): void => {
    tools.startAfresh();
    onclose?.();
  };
  return { close, [Symbol.asyncDispose]: close };
}

/** Declares the tools, and leaves their work to `perform`. */
export function addTools(
  server: McpServer,
  perform: (tool: Tool, input: unknown, caller: Caller) => Promise<Reply>,
): void {
  for (const tool of TOOLS) {
    const { name, title, description, inputSchema, outputSchema, isReadOnly } = tool;
    const annotations = { readOnlyHint: isReadOnly };
    server.registerTool(
      name,
      { title, description, inputSchema: unchecked(inputSchema), outputSchema, annotations },
      async (input, context) => {
        const { text, structured } = await perform(tool, input, callOf(context));
        return { content: [{ type: 'text', text }], structuredContent: structured };
      },
    );
  }
}

/** The server only lists it. A tool checks its own input, once it has taken the clients' spellings. */
function unchecked(schema: JsonSchema): StandardSchemaWithJSON {
  const jsonSchema = { input: () => schema, output: () => schema };
  return { '~standard': { version: 1, vendor: 'ptyrx', validate: (value) => ({ value }), jsonSchema } };
}

function callOf({ mcpReq: request }: ServerContext): Caller {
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
