import { figure, heading, race, ratio, row } from './measure.js';
import { withGhostty, withPtyrx, withXterm } from './peers.js';
import { FULL_SCREEN, record, SCROLLING, SIZE } from './real/record.js';
import { chunked } from './streams.js';

/** A shorter recording is repeated, so that starting an emulator does not decide the result. */
const LEAST_BYTES = 2_000_000;
const CHUNKS_IN_32_KB = 8;

export async function real() {
  await compare('Full-screen programs', FULL_SCREEN, [1, 0.8]);
  await compare('Scrolling output', SCROLLING, [5, 1]);
}

async function compare(title, programs, targets) {
  const beside = ['Unwatched, to xterm.js', 'Watched, to xterm.js', 'Unwatched, to Ghostty', 'Watched, to Ghostty'];
  heading(`${title}: libvterm's speed as a ratio`, 'Program', 'KB recorded', ...beside);
  const results = [];
  for (const [name, program] of Object.entries(programs)) {
    const output = await record(program);
    const chunks = chunked(Buffer.concat(Array(Math.ceil(LEAST_BYTES / output.length)).fill(output)));
    // The peers measure an emoji sequence by its code points, and so wrap Ink's lines.
    const options = { ...SIZE, engine: 'libvterm', widths: name === 'Ink' ? 'codepoint' : 'cluster' };
    const agrees = withoutSpaces(withGhostty(chunks, SIZE)) === withoutSpaces(withPtyrx(chunks, options));
    const both = [await timesOf(chunks, options, Infinity), await timesOf(chunks, options, CHUNKS_IN_32_KB)];
    const ratios = ['xterm', 'ghostty'].flatMap((peer) => both.map((ms) => ms[peer] / ms.ptyrx));
    results.push(ratios);
    row(
      agrees ? name : `${name} (Ghostty's screen differs)`,
      figure(output.length / 1000),
      ...ratios.map((value) => ratio(value, 0)),
    );
  }
  const columns = beside.map((_, column) => results.map((ratios) => ratios[column]));
  row('Geometric mean', '', ...columns.map((values, column) => ratio(geometricMean(values), targets[column] ?? 0)));
  row('Worst', '', ...columns.map((values) => ratio(Math.min(...values), 0)));
  row('Target of the mean', '', ...targets.map((target) => `${target}x`), '', '');
}

/** `race` stops at a screen that differs from that of xterm.js. Ghostty's is only reported. */
function timesOf(chunks, options, lookEvery) {
  return race(
    {
      ptyrx: () => withoutSpaces(withPtyrx(chunks, options, lookEvery)),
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
