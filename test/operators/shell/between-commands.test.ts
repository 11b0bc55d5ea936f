import test from 'ava';
import fc from 'fast-check';
import { from } from 'rxjs';
import { betweenCommands } from '../../../operators/shell/between-commands.js';
import { edges, marble } from '../../helpers/marbles.js';
import { holds } from '../../helpers/streams.js';

const by = (writer) => (text) => ({ writer, bytes: Buffer.from(text) });
const [others, prompt, editor] = ['others', 'prompt', 'editor'].map(by);

marble('betweenCommands: the prompt is left out, and of an editor all but whole lines', betweenCommands(), {
  source: 'apefb|',
  values: {
    a: others('a'),
    p: prompt('$ \r\n'),
    e: editor('\x1b[Kjo'),
    f: editor('b\r\n ls\x1b[3D\r\r\n'),
    b: others('b'),
  },
  show: String,
  expected: 'a--jb|',
  results: { a: 'a', j: 'job\r\n', b: 'b' },
});
edges('betweenCommands', betweenCommands(), { input: others('a') });

/** What zsh, fish 3 and fish 4 write for a prompt of two lines, a write to each string. */
const EDITORS = [
  ['\x1b[K\x1b[66Cright\x1b[71D', '\x1b[?2004h', ' run\x1b[4D\x1b[?2004l\r\r\n'],
  [
    '\x1b[2m⏎\x1b(B\x1b[m  \r⏎ \r\x1b[K',
    'top\x1b[m\x1b[K\r\n> \x1b[K\r\x1b[8C',
    'run\r\x1b[77C\r\n\x1b(B\x1b[m\x1b[?2004l',
  ],
  [
    '\x1b[>4;1m\x1b=',
    '\x1b[K\x1b]133;A;click_events=1\x07top\r\n> \x1b]133;B\x07\x1b[K',
    'run\r\x1b[77C\r\n\x1b[m\x1b]133;C\x07',
  ],
];

test("betweenCommands: a job's lines come through whole and alone, wherever they fall and however it is cut", (t) => {
  const lines = fc.array(fc.constantFrom('', 'é 1\r\n', '\x1b[31mred\x1b[m\r\n'), { minLength: 4, maxLength: 4 });
  holds(
    t,
    fc.property(fc.constantFrom(...EDITORS), lines, fc.integer({ min: 1, max: 40 }), (writes, jobs, size) => {
      const all = Buffer.from(writes.map((write, index) => jobs[index] + write).join('') + jobs[3]);
      const chunks = Array.from({ length: Math.ceil(all.length / size) }, (_, at) =>
        all.subarray(at * size, (at + 1) * size),
      );
      const found = [];
      from(chunks.map(editor))
        .pipe(betweenCommands())
        .subscribe((bytes) => found.push(bytes));
      return Buffer.concat(found).toString() === jobs.join('');
    }),
  );
});
