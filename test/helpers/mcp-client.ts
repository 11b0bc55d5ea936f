import { Client as ModernClient } from '@modelcontextprotocol/client';
import { StdioClientTransport as ModernTransport } from '@modelcontextprotocol/client/stdio';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { PTYRX } from './built.js';
import { scratchFolder } from './system.js';

let isModern = false;

/** From now on, in this process, connects with protocol 2026-07-28. */
export function useModernClient() {
  isModern = true;
}

/** `ptyrx mcp`, through an official client: by default that of version 1. */
export async function connectTo(t, flags, { cwd = scratchFolder(t), env } = {}) {
  const transport = new (isModern ? ModernTransport : StdioClientTransport)({
    command: PTYRX,
    args: ['mcp', '--shell', 'bash', ...flags],
    cwd,
    env: { ...process.env, HOME: cwd, XDG_STATE_HOME: cwd, ...env },
  });
  const client = isModern
    ? new ModernClient({ name: 'test', version: '1' }, { versionNegotiation: { mode: { pin: '2026-07-28' } } })
    : new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  t.teardown(() => client.close());
  const call = async (name, input = {}, options = undefined) => {
    const { content, structuredContent, isError } = await client.callTool(
      { name, arguments: input },
      ...(isModern ? [options] : [undefined, options]),
    );
    return { ...structuredContent, said: content[0].text, isError };
  };
  return { client, transport, call };
}
