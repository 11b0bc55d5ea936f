import { z } from 'zod';
import { REASON } from '../status.js';

export const shellName = z.string().min(1).max(40);
export const shell = shellName.default('main').describe('The name of the shell. Each name is a separate shell.');

export const target = {
  shell,
  id: z.number().int().optional().describe("A background job's id. The default is the shell's foreground command."),
};

export const timeoutMs = z
  .number()
  .min(0)
  .describe('How long to wait, in milliseconds. The command goes on running after that.');

export const conditions = {
  pattern: z
    .string()
    .min(1)
    .optional()
    .describe('A regular expression. Return as soon as new output matches it, such as "listening on".'),
  until: z
    .array(REASON)
    .optional()
    .describe('Which of input, password and fullscreen may end the wait. By default all do. ["completed"] lets none.'),
};
