import assert from 'node:assert/strict';
import { Shell } from 'ptyrx';

export const TIMEOUT_MS = 60_000;
/** Past this, a loop is taken to go on for ever. */
const MAX_CALLS = 500;

/** What bench/container.js adds to each shell's options. */
export const place = {};

export async function withShell(folder, use) {
  const env = { HOME: folder, CI: undefined, XDG_CONFIG_HOME: undefined };
  const shell = await Shell.open({ shell: 'bash', cwd: folder, env, ...place });
  try {
    return await use(shell);
  } finally {
    await shell.close();
  }
}

/**
 * Waits again until the command completes, and answers when it is asked. As in the MCP server, a call is one wait, with
 * the start or the keys that come before it. `answers` are pairs of a question on the screen and the keys for it.
 */
export function plainLoop(folder, { command, says, answers = [], longPauses = 0 }) {
  return withShell(folder, async (shell) => {
    const running = shell.start(command);
    const unanswered = [...answers];
    const replies = [];
    for (;;) {
      const reply = await running.wait({ timeoutMs: TIMEOUT_MS });
      replies.push({ ...reply, text: reply.text.slice(-200) });
      if (reply.reason === 'completed') break;
      const screen = running.screen.text();
      assert.ok(reply.reason !== 'timeout' && replies.length < MAX_CALLS, `${command} is stuck at:\n${screen}`);
      if (unanswered[0]?.[0].test(screen)) running.type(unanswered.shift()[1]);
    }
    const { exitCode, text } = await running.result;
    assert.ok(exitCode === 0 && says.test(text) && unanswered.length === 0, `${command} did not do its work:\n${text}`);
    return { replies, allowed: 1 + answers.length + longPauses };
  });
}
