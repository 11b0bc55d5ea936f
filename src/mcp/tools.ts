import type { Tool } from './tool.js';
import { interrupt, run, send, wait } from './tools/commands.js';
import { readOutput, searchOutput } from './tools/output.js';
import { closeShell, enter, listShells, resize, screen } from './tools/shells.js';

export const TOOLS: readonly Tool[] = [
  run,
  wait,
  send,
  interrupt,
  screen,
  listShells,
  closeShell,
  readOutput,
  searchOutput,
  resize,
  enter,
];
