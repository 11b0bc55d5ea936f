// Every reply and refusal passes through here, so that no tool can give away a secret or break the budget.
import { messageOf } from '../../../drivers/errors.js';
import { abbreviate } from '../workspace/abbreviate.js';
import type { Secrets } from '../workspace/secrets.js';
import { excerpt } from './excerpt.js';

/** Each of the two suffices alone. */
export interface Reply<Structured = Record<string, unknown>> {
  readonly text: string;
  readonly structured: Structured;
}

const CUT = 'Some values are cut to fit the budget.';
const ERROR_FRAME = JSON.stringify({ error: '' }).length;
/** The margin of a screen in an error, which would keep the rows of a wrapped secret apart. */
const SCREEN_MARGIN = /^│ /gm;

export async function outgoingReply(reply: Reply, secrets: Secrets, budget: number): Promise<Reply> {
  const { text, structured: whole } = cut(reply, Infinity, secrets) as Reply;
  let structured = whole;
  for (let most = budget; JSON.stringify(structured).length > budget && most >= 16; most *= 0.8)
    structured = { ...(cut(whole, Math.floor(most), secrets) as object), notice: CUT };
  return { text: text.length > budget ? (await excerpt(text, budget)).text : text, structured };
}

/** The error keeps its class. */
export async function outgoingError(error: unknown, secrets: Secrets, budget: number): Promise<unknown> {
  const message = messageOf(error);
  const bare = message.replace(SCREEN_MARGIN, '');
  const hidden = secrets.hide(bare);
  const { text } = await excerpt(hidden === bare ? message : hidden, budget - ERROR_FRAME);
  if (text === message) return error;
  return error instanceof Error
    ? Object.defineProperty(error, 'message', { value: text, writable: true })
    : new Error(text);
}

/** A copy without secrets, in which no string or list takes much more than `most` characters. */
function cut(value: unknown, most: number, secrets: Secrets): unknown {
  if (typeof value === 'string') return abbreviate(secrets.hide(value), most);
  if (typeof value !== 'object' || value === null) return value;
  if (!Array.isArray(value))
    return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, cut(one, most, secrets)]));
  let room = most;
  return value
    .map((one) => cut(one, most, secrets))
    .filter((one, index) => {
      room -= JSON.stringify(one).length;
      return room >= 0 || index === 0;
    });
}
