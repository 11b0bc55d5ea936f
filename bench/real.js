import { figure, heading, race, ratio, row } from './measure.js';
import { withGhostty, withPtyrx, withXterm } from './peers.js';
import { FULL_SCREEN, record, SCROLLING, SIZE } from './real/record.js';
import { chunked } from './streams.js';

/** A shorter recording is repeated, so that starting an emulator does not decide the result. */
const LEAST_BYTES = 2_000_000;
/** In chunks of 4 KB. */
const LOOKS = { Unwatched: Infinity, 'A look every 32 KB': 8, 'A look every 4 KB': 1 };

export async function real() {
  await compare('Full-screen programs', FULL_SCREEN);
  await compare('Scrolling output', SCROLLING);
}

async function compare(title, programs) {
  const names = Object.keys(LOOKS);
  heading(`${title}: speed beside xterm.js, and in brackets beside Ghostty`, 'Program', 'KB recorded', ...names);
  const results = [];
  for (const [name, program] of Object.entries(programs)) {
    const output = await record(program);
    const chunks = chunked(Buffer.concat(Array(Math.ceil(LEAST_BYTES / output.length)).fill(output)));
    for (const widths of name === 'Ink' ? ['codepoint', 'cluster'] : ['cluster']) {
      // The peers measure an emoji sequence by its code points, and so wrap Ink's lines.
      const isComparable = name !== 'Ink' || widths === 'codepoint';
      const ratios = [];
      for (const lookEvery of Object.values(LOOKS)) {
        const ms = await timesOf(chunks, { ...SIZE, widths }, lookEvery, isComparable);
        ratios.push([ms.xterm / ms.ptyrx, ms.ghostty / ms.ptyrx]);
      }
      if (widths === 'cluster') results.push(ratios);
      row(
        widths === 'cluster' ? name : `${name}, widths by code point`,
        figure(output.length / 1000),
        ...ratios.map(show),
      );
    }
  }
  const means = names.map((_, column) => [0, 1].map((peer) => geometricMean(results.map((one) => one[column][peer]))));
  row('Geometric mean', '', ...means.map(show));
}

function show([xterm, ghostty]) {
  return `${ratio(xterm)} (${ratio(ghostty)})`;
}

/** `race` stops at a screen that differs from that of xterm.js. */
function timesOf(chunks, options, lookEvery, isComparable) {
  return race(
    {
      ptyrx() {
        const text = withPtyrx(chunks, options, lookEvery);
        return isComparable ? withoutSpaces(text) : undefined;
      },
      xterm: async () => withoutSpaces(await withXterm(chunks, SIZE, lookEvery)),
      ghostty: () => void withGhostty(chunks, SIZE, lookEvery),
    },
    5,
  );
}

/** The emulators give some emoji different widths. */
function withoutSpaces(text) {
  return text.replaceAll(' ', '');
}

function geometricMean(values) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
