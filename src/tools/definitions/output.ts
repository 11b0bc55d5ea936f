import { z } from 'zod';
import { toPattern } from '../to-pattern.js';
import { defineTool, roomFor } from '../tool.js';

const id = z.number().int().optional().describe('The command id that run gave. The default is the latest command.');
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
    const page = workspace.transcript(id).page(line, column, count, roomFor(workspace, call));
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
  },
  output: { matches: z.array(z.object({ line: z.number(), text: z.string() })), totalMatches: z.number(), advice },
  handle(workspace, { id, pattern, ignoreCase, line }, call) {
    const found = workspace.transcript(id).search(toPattern(pattern, ignoreCase), line, roomFor(workspace, call));
    const { matches, totalMatches } = found;
    const advice =
      matches.length < totalMatches ? `for those left out, pass line ${(matches.at(-1)?.line ?? 0) + 1}` : undefined;
    const lines = matches.map((match) => `${match.line}: ${match.text}`);
    return {
      text: [...lines, `[${totalMatches} lines match${advice ? `; ${advice}` : ''}]`].join('\n'),
      structured: { ...found, ...(advice && { advice }) },
    };
  },
});
