// The shell tool of `@openai/agents`, on a shell that keeps its folder and variables from one call to the next.
import { Agent, run, shellTool } from '@openai/agents';
import { headAndTail, Shell } from 'ptyrx';
import { firstValueFrom, of } from 'rxjs';

const TIMEOUT_MS = 120_000;
const MAX_OUTPUT_LENGTH = 20_000;

/** `model` is a model or its name. `options` are those of `Shell.open`, such as `cwd` and `via`. */
export async function runAgent(model, prompt, options) {
  const shell = await Shell.open(options);
  try {
    const tools = [shellTool({ shell: { run: (action) => runAction(shell, action) } })];
    const { finalOutput } = await run(new Agent({ name: 'Coder', model, tools }), prompt, { maxTurns: 30 });
    return finalOutput;
  } finally {
    await shell.close();
  }
}

/** Each command has the whole time limit, and one entry in the output. */
async function runAction(shell, { commands, timeoutMs, maxOutputLength }) {
  const limit = maxOutputLength || MAX_OUTPUT_LENGTH;
  // The tool cannot type, so a program that reads its input must find the end of it.
  const options = { tty: false, stderr: 'separate', timeoutMs: timeoutMs || TIMEOUT_MS };
  const output = [];
  for (const command of commands) {
    const { text, stderr, exitCode, stoppedBy } = await shell.run(command, options);
    output.push({
      stdout: await twoEnds(text, limit),
      stderr: await twoEnds(stderr, limit),
      outcome: stoppedBy === 'timeout' ? { type: 'timeout' } : { type: 'exit', exitCode },
    });
  }
  return { output, maxOutputLength };
}

/** The note on what is left out needs up to 64 characters. */
async function twoEnds(text, limit) {
  return (await firstValueFrom(of(text).pipe(headAndTail(Math.max(limit, 64))))).text;
}
