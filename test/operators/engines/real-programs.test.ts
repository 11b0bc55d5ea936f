// Records real programs, and folds each recording with the model and with both engines.
import { join } from 'node:path';
import { emulate, fromRecording, libvterm, Terminal, xtermjs } from 'ptyrx';
import { lastValueFrom, toArray } from 'rxjs';
import { needing } from '../../helpers/programs.js';
import { collect } from '../../helpers/streams.js';
import { ROOT, scratchFolder } from '../../helpers/system.js';

const FILE = 'package-lock.json';
const STYLES = ['fg', 'bg', 'bold', 'italic', 'underline', 'blink', 'inverse', 'hidden', 'strike', 'dim', 'link'];

/** Each is a row of the table in docs/emulators.md. It explains a property of a cell that differs. */
const KNOWN = {
  'faint text': (property, _, theirs) => property === 'dim' && !theirs.dim,
  links: (property, _, theirs) => property === 'link' && !theirs.link,
  'the foreground of an erased cell': (property, ours, _, engine) =>
    engine === 'xterm' && property === 'fg' && ours.cleared,
};

/** A script, each key with the text that shows that it has worked, and the differences on libvterm and on xterm.js. */
const PROGRAMS = {
  vim: {
    script: `vim --clean -R -n ${FILE}; echo vim has quit`,
    steps: [
      [[], 'lockfileVersion'],
      [['PageDown', ...':vsplit', 'Enter'], /\|.*\|/s],
      [[...':help', 'Enter'], 'help.txt'],
      // It restores the cursor as it leaves, which a hang-up does not always give it time to do.
      [[...':qa', 'Enter'], 'vim has quit'],
    ],
    differences: [["the cursor's look after a restore"], ["the cursor's look after a restore"]],
  },
  less: {
    script: `grep --color=always -n . ${FILE} | LESS= LESSHISTFILE=- less -R`,
    steps: [
      [[], 'lockfileVersion'],
      [['Space', 'k', 'k', 'G'], '(END)'],
    ],
    differences: [[], []],
  },
  whiptail: {
    script: 'whiptail --title Fruit --menu Pick 14 40 4 a Apple b Banana c Cherry d Date e Elder f Fig',
    steps: [
      [[], 'Apple'],
      [['End'], 'Fig'],
    ],
    differences: [[], ['the foreground of an erased cell']],
  },
  ls: {
    script: 'ls -l --color=always --hyperlink=always src operators; echo listed',
    steps: [[[], 'listed']],
    differences: [['links'], ['links']],
  },
  Ink: {
    script: `'${process.execPath}' examples/ink/tasks.js`,
    steps: [
      [[], 'q quit'],
      [['Space'], '[x]'],
      [['d'], 'Keep'],
    ],
    // By default the model gives an emoji sequence one cell, as Ink expects. The engines measure its code points.
    widths: 'codepoint',
    differences: [['faint text'], ['faint text']],
  },
};

async function record(t, { script, steps }) {
  const path = join(scratchFolder(t), 'program.cast');
  const options = { cwd: ROOT, record: path, env: { CI: undefined }, timeoutMs: 60_000 };
  const terminal = await Terminal.launch('sh', ['-c', script], options);
  t.teardown(() => terminal.close());
  for (const [keys, shown] of steps) {
    await terminal.press(...keys);
    await terminal.waitForText(shown);
  }
  await terminal.close();
  return lastValueFrom(fromRecording(path).pipe(toArray()));
}

/** The screen after each write. */
function framesOf(inputs, operator) {
  const looks = inputs.flatMap((input) => [input, { type: 'frame', partial: true }]);
  return collect(looks, operator).flatMap((event) => event.screen ?? []);
}

function differencesOf(ours, theirs) {
  const looksAlike = ['visible', 'blink', 'shape'].every((key) => ours.cursor[key] === theirs.cursor[key]);
  return [...(looksAlike ? [] : ["the cursor's look after a restore"]), ...differentCells(ours, theirs)];
}

function differentCells(ours, theirs) {
  return Array.from({ length: ours.cols * ours.rows }).flatMap((_, index) => {
    const [a, b] = [ours, theirs].map((screen) => screen.cell(index % ours.cols, Math.floor(index / ours.cols)));
    return ['text', 'width', ...STYLES]
      .filter((property) => a[property] !== b[property])
      .map((property) => Object.keys(KNOWN).find((name) => KNOWN[name](property, a, b, theirs.engine)) ?? property);
  });
}

for (const [name, program] of Object.entries(PROGRAMS)) {
  const needed = ['vim', 'less', 'whiptail'].filter((each) => each === name);
  needing('libvterm', ...needed)(`${name}: the model and the engines differ only as is known`, async (t) => {
    const inputs = await record(t, program);
    const ours = framesOf(inputs, emulate({ widths: program.widths }));
    for (const [index, engine] of [libvterm, xtermjs].entries()) {
      const theirs = framesOf(inputs, engine());
      const outline = (screen) => [screen.text({ scrollback: true }), screen.cursor.x, screen.cursor.y];
      t.deepEqual(theirs.map(outline), ours.map(outline));
      const found = new Set(ours.flatMap((screen, at) => differencesOf(screen, theirs[at])));
      t.deepEqual([...found].sort(), program.differences[index], engine.name);
    }
  });
}
