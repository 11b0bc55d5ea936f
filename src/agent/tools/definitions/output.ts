import { z } from 'zod';
import type { NumberedLine } from '../../workspace/transcript.js';
import { toPattern } from '../to-pattern.js';
import { defineTool, roomFor } from '../tool.js';

const id = z.number().int().optional().describe('The command id that run gave. The default is your latest command.');
const numbered = { line: z.number(), text: z.string() };
const context = z.array(z.object(numbered)).optional();
/** Takes as much of a reply as its numbers and its advice can. */
const FRAME = { text: '', structured: { rest: '.'.repeat(170) } };
const advice = z.string().optional().describe('How to get the rest, if there is more.');

export const readOutput = defineTool({
  name: 'read_output',
  title: 'Read stored output',
  description:
    'Read a page of the full output of an earlier or running command, such as the part that a reply left out.',
  isReadOnly: true,
  input: {
    id,
    line: z.number().int().default(1).describe('The first line, from 1. A negative number counts from the end.'),
    count: z.number().int().min(1).optional().describe('At most this many lines. The default is as many as fit.'),
    column: z
      .number()
      .int()
      .min(1)
      .default(1)
      .describe('Where to start in the first line, if that is too long for one page.'),
  },
  output: {
    text: z.string(),
    totalLines: z.number(),
    next: z.object({ line: z.number(), column: z.number() }).optional(),
    advice,
  },
  handle(workspace, { id, line, column, count = Infinity }, call) {
    const page = workspace
      .transcript(id, call.opener.client)
      .page(line, column, count, roomFor(workspace, call, FRAME));
    const { next } = page;
    const advice = next && `for more, pass line ${next.line}${next.column > 1 ? ` and column ${next.column}` : ''}`;
    return {
      text: `${page.text.replace(/\n?$/, '\n')}[${page.totalLines} lines in all; ${advice ?? 'this is the end'}]`,
      structured: { ...page, ...(advice && { advice }) },
    };
  },
});

export const searchOutput = defineTool({
  name: 'search_output',
  title: 'Search stored output',
  description:
    'Find the lines that match a pattern in the full output of an earlier or running command, with their numbers.',
  isReadOnly: true,
  input: {
    id,
    pattern: z.string().min(1).describe('A regular expression.'),
    ignoreCase: z.boolean().default(false),
    line: z.number().int().min(1).default(1).describe('The line to start at.'),
    context: z.number().int().min(0).default(0).describe('How many lines to give before and after each.'),
  },
  output: {
    matches: z.array(z.object({ ...numbered, before: context, after: context })),
    totalMatches: z.number(),
    advice,
  },
  handle(workspace, { id, pattern, ignoreCase, line, context }, call) {
    const found = workspace
      .transcript(id, call.opener.client)
      .search(toPattern(pattern, ignoreCase), line, context, roomFor(workspace, call, FRAME));
    const { matches, totalMatches } = found;
    const advice =
      matches.length < totalMatches ? `for those left out, pass line ${(matches.at(-1)?.line ?? 0) + 1}` : undefined;
    // As grep marks them.
    const beside = (lines: readonly NumberedLine[] = []): string[] => lines.map((one) => `${one.line}- ${one.text}`);
    const lines = matches.flatMap((match) => [
      ...beside(match.before),
      `${match.line}: ${match.text}`,
      ...beside(match.after),
    ]);
    return {
      text: [...lines, `[${totalMatches} lines match${advice ? `; ${advice}` : ''}]`].join('\n'),
      structured: { ...found, ...(advice && { advice }) },
    };
  },
});
