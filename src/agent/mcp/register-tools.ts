import type { McpServer, ServerContext, StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import { TOOLS } from '../tools/all.js';
import type { ToolSet } from '../tools/create-tools.js';
import type { Reply } from '../tools/outgoing.js';
import type { JsonSchema } from '../tools/schemas.js';
import { CALLER_GONE, hasGone, type Tool } from '../tools/tool.js';
import { type Caller, settingsOf, type ToolOptions, ToolServer } from '../tools/tool-server.js';

type Perform = (tool: Tool, input: unknown, caller: Caller) => Promise<Reply>;

export interface RegisteredTools extends AsyncDisposable {
  /** Ends the shells, and all that runs in them. The tools can open new ones only if the server connects again. */
  close(): Promise<void>;
}

/**
 * Adds the shell tools to a server of your own. With options, the server has shells of its own, which are closed when
 * its connection is. A set from `createTools()` can be served by many servers, outlasts them, and is given back.
 */
export function registerTools(server: McpServer, source: ToolOptions | ToolSet = {}): RegisteredTools {
  if (isSet(source)) return addSet(server, source);
  const tools = new ToolServer(settingsOf('registerTools()', source));
  addTools(server, (...call) => tools.perform(...call));
  const close = (): Promise<void> => tools.close();
  const { onclose } = server.server;
  server.server.onclose = (): void => {
    tools.startAfresh();
    onclose?.();
  };
  return { close, [Symbol.asyncDispose]: close };
}

function isSet(source: ToolOptions | ToolSet): source is ToolSet {
  return Array.isArray((source as ToolSet | null)?.tools);
}

function addSet(server: McpServer, set: ToolSet): ToolSet {
  for (const { name, inputSchema, call } of set.tools) {
    const tool = TOOLS.find((known) => known.name === name);
    if (!tool) throw new TypeError(`"${name}" is no tool of ptyrx. Add it with the server's own registerTool().`);
    addTool(server, { ...tool, inputSchema }, async (_, input, { signal, onProgress }) => {
      // Over HTTP each request has a server, which closes when its client gives up. That must not stop the command.
      const own = new AbortController();
      const abort = (): void =>
        own.abort(server.isConnected() && !hasGone(signal.reason) ? signal.reason : CALLER_GONE);
      if (signal.aborted) abort();
      signal.addEventListener('abort', abort);
      const reply = await call(input, { signal: own.signal, onProgress });
      if (reply.isError) throw new Error(reply.text);
      return reply;
    });
  }
  return set;
}

/** Declares the tools, and leaves their work to `perform`. */
export function addTools(server: McpServer, perform: Perform): void {
  for (const tool of TOOLS) addTool(server, tool, perform);
}

function addTool(server: McpServer, tool: Tool, perform: Perform): void {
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
