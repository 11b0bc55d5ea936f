import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { PTYRX } from './built.js';
import { scratchFolder } from './system.js';

/** `ptyrx mcp`, through the version 1 client that users' agents run. */
export async function connectTo(t, flags, { cwd = scratchFolder(t), env } = {}) {
  const transport = new StdioClientTransport({
    command: PTYRX,
    args: ['mcp', '--shell', 'bash', ...flags],
    cwd,
    env: { ...process.env, ...env },
  });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  t.teardown(() => client.close());
  const call = async (name, input = {}, options = undefined) => {
    const { content, structuredContent, isError } = await client.callTool(
      { name, arguments: input },
      undefined,
      options,
    );
    return { ...structuredContent, said: content[0].text, isError };
  };
  return { client, transport, call };
}
