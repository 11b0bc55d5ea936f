import { AnsiPainter } from '../pictures/ansi.js';
import type { Take } from './shoot.js';
import type { Settings } from './tape.js';

type Format = (take: Take, settings: Settings) => string;

const toPages: Format = ({ pages }) => pages.map((page) => `${page.text()}\n${'─'.repeat(80)}\n`).join('');

/** It is painted from the frames, since the program's own bytes hold what was hidden. */
const toAsciicast: Format = ({ frames, endMs }, { playbackSpeed }) => {
  const first = frames[0].screen;
  const { foreground: fg, background: bg, indexed } = first.theme;
  const theme = { fg, bg, palette: indexed.slice(0, 16).join(':') };
  const lines: unknown[] = [
    { version: 2, width: first.cols, height: first.rows, env: { TERM: 'xterm-256color' }, theme },
  ];
  let painter = new AnsiPainter(first, { isReadOnly: true });
  for (const [index, { atMs, screen }] of [...frames, { ...frames[frames.length - 1], atMs: endMs }].entries()) {
    const seconds = Math.round(atMs / playbackSpeed) / 1000;
    const before = frames[index - 1]?.screen ?? first;
    if (before.cols !== screen.cols || before.rows !== screen.rows) {
      painter = new AnsiPainter(screen, { isReadOnly: true });
      lines.push([seconds, 'r', `${screen.cols}x${screen.rows}`]);
    }
    lines.push([seconds, 'o', painter.paint(screen, '')]);
  }
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
};

/** The outputs that are no pictures, by their endings. */
export const TEXT_FORMATS: Readonly<Record<string, Format | undefined>> = {
  '.txt': toPages,
  '.ascii': toPages,
  '.test': toPages,
  '.cast': toAsciicast,
};
