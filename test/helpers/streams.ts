import fc from 'fast-check';
import { emulate, guard, libvterm, screen, xtermjs } from 'ptyrx';
import { from } from 'rxjs';

/** The option `emulator`, by the name that its screens report as `engine`. */
export const EMULATORS = { builtin: undefined, libvterm, xterm: xtermjs };

export const bytes = (text) => Buffer.from(text);
export const latin1 = (text) => Buffer.from(text, 'latin1');
export const osc = (content) => `\x1b]${content}\x07`;

/** All that an operator makes of these inputs, which it must make at once. Strings are encoded. */
export function collect(inputs, ...operators) {
  const values = [];
  let failure;
  from(inputs.map((input) => (typeof input === 'string' ? bytes(input) : input)))
    .pipe(...operators)
    .subscribe({
      next: (value) => values.push(value),
      error: (error) => {
        failure = error;
      },
    });
  if (failure) throw failure;
  return values;
}

export function render(inputs, options) {
  return collect([inputs].flat(), screen(options)).at(-1);
}

export function repliesTo(text, options) {
  return collect([text], emulate(options)).flatMap((event) =>
    event.type === 'reply' ? [String(Buffer.from(event.bytes))] : [],
  );
}

/** Cuts `buffer` into pieces of these lengths, over and over. */
export function split(buffer, lengths) {
  const pieces = [];
  for (let at = 0; at < buffer.length; at += pieces.at(-1).length) {
    pieces.push(buffer.subarray(at, at + lengths[pieces.length % lengths.length]));
  }
  return pieces;
}

export const chunkLengths = fc.array(fc.integer({ min: 1, max: 24 }), { minLength: 1, maxLength: 8 });

export function holds(t, property, numRuns = 300) {
  t.notThrows(() => fc.assert(property, { seed: 633, numRuns }));
}

/** What the guard hands an engine to draw. */
export const drawn = (input, options) =>
  Buffer.concat(
    collect([input].flat(), guard(options)).flatMap((message) => (message.type === 'draw' ? [message.bytes] : [])),
  ).toString();
