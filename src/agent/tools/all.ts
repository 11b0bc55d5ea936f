import { background, interrupt, run, send, wait } from './definitions/commands.js';
import { copy } from './definitions/copy.js';
import { readOutput, searchOutput } from './definitions/output.js';
import { closeShell, enter, listShells, resize, screen } from './definitions/shells.js';
import type { Tool } from './tool.js';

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
  background,
  copy,
];
