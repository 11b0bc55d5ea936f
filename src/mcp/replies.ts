import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { firstValueFrom, of } from 'rxjs';
import type { WaitReason } from '../../operators/shell/wait-reason.js';
import { type Excerpt, headAndTail } from '../../operators/text/head-and-tail.js';
import type { WaitResult } from '../shell/waiter.js';
import { abbreviate, type Run } from '../workspace/workspace.js';

/** Of the budget, this much is kept for what a reply says around the command's text. */
export const FRAME_CHARACTERS = 700;

const ADVICE: Record<Exclude<WaitReason, 'completed'>, string> = {
  input: 'It is waiting for input. Answer with send, or use interrupt.',
  password: 'It is waiting for a password. Answer with send, or use interrupt.',
  fullscreen: 'A full-screen program is running, and the text is its screen. Use send to press keys, or interrupt.',
  pattern: 'The pattern has appeared, and the command is still running. Use another shell for other commands.',
  timeout: 'It is still running. Use wait to go on waiting, or interrupt.',
};

export function reply(text: string, structuredContent: Record<string, unknown>): CallToolResult {
  return { content: [{ type: 'text', text }], structuredContent };
}

export function excerpt(text: string, budget: number): Promise<Excerpt> {
  return firstValueFrom(of(text).pipe(headAndTail(budget - FRAME_CHARACTERS)));
}

/** Says how a command stands after a wait, and what a model can do next. */
export async function statusReply(
  { id, name, shell, command }: Run,
  { reason, text: news }: WaitResult,
  budget: number,
): Promise<CallToolResult> {
  const result = reason === 'completed' ? await command.result : undefined;
  const cwd = result?.cwd ?? shell.cwd;
  const { text, omittedCharacters, omittedLines } = await excerpt(
    reason === 'fullscreen' ? shell.screen.text().trimEnd() : news,
    budget,
  );
  const ending = result && `, exit code ${result.exitCode}${result.signal ? ` (${result.signal})` : ''}`;
  const notes = [
    `[${reason}${ending ?? ''}; cwd ${abbreviate(cwd)}; command id ${id}]`,
    reason !== 'completed' && ADVICE[reason],
    result?.shellRestarted && 'It ran in a new shell: earlier functions, jobs and unexported variables are gone.',
    result?.shellExited &&
      'The shell has exited. The next run starts a new one, with this cwd and the exported variables.',
    omittedCharacters > 0 &&
      `${omittedCharacters} characters are left out above. Get them with read_output or search_output, with id ${id}.`,
  ];
  const body = text === '' || text.endsWith('\n') ? text : `${text}\n`;
  const { exitCode = null, signal = null, shellExited = false, shellRestarted = false } = result ?? {};
  const structured = {
    id,
    shell: name,
    reason,
    exitCode,
    signal,
    cwd,
    shellExited,
    shellRestarted,
    text,
    omittedCharacters,
    omittedLines,
  };
  return reply(body + notes.filter(Boolean).join('\n'), structured);
}
