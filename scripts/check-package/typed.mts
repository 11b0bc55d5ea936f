import { McpServer } from '@modelcontextprotocol/server';
import { commands, fromPty, Shell } from 'ptyrx';
import { registerTools } from 'ptyrx/mcp';
import { map } from 'rxjs';

export const outputs$ = fromPty('bash').pipe(
  commands(),
  map(({ output }) => output.length),
);

export async function use(other: Shell): Promise<number> {
  registerTools(new McpServer({ name: 'typed', version: '1' }));
  await using shell = await Shell.open();
  // @ts-expect-error: a command is a string
  other.run(1);
  return (await shell.run('true')).exitCode;
}
