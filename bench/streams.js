// The outputs that the benchmark feeds, made afresh from a fixed seed, with CRLF line ends as a pty gives them.
let state = 1;
function random(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return (state >>> 8) % limit;
}

const WORDS = ['parser', 'lexer', 'socket', 'buffer', 'render', 'config', 'stream', 'worker', 'cache', 'index'];
const word = () => WORDS[random(WORDS.length)];
const words = (count) => Array.from({ length: count }, word).join(' ');
const hanzi = (count) => String.fromCodePoint(...Array.from({ length: count }, () => 0x4e00 + random(3000)));

function frame(index) {
  const row = (y) =>
    `\x1b[${y + 1};1H\x1b[38;5;${random(256)}m${String(index + y).padStart(7)} \x1b[1m${word()}\x1b[0m ${words(4 + random(5))}\x1b[K`;
  return Array.from({ length: 24 }, (_, y) => row(y)).join('');
}

export const SCROLLING = {
  'build log': (index) =>
    `[${index}/99999] Building CXX object src/${word()}/${word()}_${word()}.cpp.o ${words(random(6))}\r\n`,
  seq: (index) => `${index}\r\n`,
  'coloured test output': (index) =>
    `  \x1b[32m✓\x1b[39m \x1b[2m${word()} ›\x1b[22m ${words(3 + random(4))} ${index} \x1b[90m(${random(900)} ms)\x1b[39m\r\n`,
  'CJK text': (index) => `${index} ${hanzi(10 + random(24))}。\r\n`,
};

export const STREAMS = { ...SCROLLING, 'full-screen redraws': frame };

export function generate(piece, megabytes) {
  state = 1;
  const pieces = [];
  for (let index = 0, bytes = 0; bytes < megabytes * 2 ** 20; index++) {
    pieces.push(piece(index));
    bytes += Buffer.byteLength(pieces[index]);
  }
  return Buffer.from(pieces.join(''));
}

export function chunked(bytes, size = 4096) {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
}
