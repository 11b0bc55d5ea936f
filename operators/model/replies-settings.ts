import { codeOfColor, codesOfFlags, type Pen, PROTECTED } from '../escapes/pen.js';
import type { Model } from './model.js';
import { CURSOR_SHAPES } from './modes.js';

/** DECRQSS: the sequence that would make a setting what it is now, without its CSI. */
export function reportSetting(name: string, model: Model): string {
  const parameters = parametersOf(name, model);
  return parameters === undefined ? '\x1bP0$r\x1b\\' : `\x1bP1$r${parameters}${name}\x1b\\`;
}

function parametersOf(name: string, { cursor, pen, settings: { modes } }: Model): string | number | undefined {
  switch (name) {
    case 'm':
      return codesOfPen(pen).join(';');
    case 'r':
      return `${cursor.top + 1};${cursor.bottom}`;
    case 's':
      return `${cursor.left + 1};${cursor.right}`;
    case ' q':
      return CURSOR_SHAPES.lastIndexOf(modes.cursorShape) - (modes.cursorBlink ? 1 : 0);
    case '"q':
      return pen.flags & PROTECTED ? 1 : 0;
    // The sequences of a VT420 are understood, and replies have 7-bit controls.
    case '"p':
      return '64;1';
    case 't':
    case '*|':
      return cursor.rows;
    case '$|':
      return cursor.cols;
    default:
      return undefined;
  }
}

/** Colours have colons, as in xterm's reply, which is the form that Neovim looks for. */
function codesOfPen(pen: Pen): string[] {
  const codes = [pen.fg, pen.bg, pen.underlineColor].flatMap((color, at) =>
    color ? codeOfColor(38 + 10 * at, color) : [],
  );
  const colors = codes.map((code) => code.replaceAll(';', ':').replace(/^(\d+:2):/, '$1::'));
  return ['0', ...codesOfFlags(pen.flags), ...colors];
}
