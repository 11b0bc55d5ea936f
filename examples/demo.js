// A test of vim that is also the README's animation. Its argument is the recording to write, for `ptyrx render`.
import { setTimeout as sleep } from 'node:timers/promises';
import { Terminal } from 'ptyrx';

const [record] = process.argv.slice(2);
const settings = 'colorscheme habamax | set number laststatus=2';
const terminal = await Terminal.launch('vim', ['--clean', '-n', '-c', settings, 'vim.test.js'], {
  cols: 72,
  rows: 9,
  isolate: { files: { 'vim.test.js': "const terminal = await Terminal.launch('vim');\n" } },
  record,
});

// A test needs no pauses. These are for whoever watches.
async function typeSlowly(text) {
  await sleep(400);
  for (const character of text) {
    await terminal.type(character);
    await sleep(40);
  }
}

await terminal.waitForText('Terminal.launch');
await typeSlowly("oawait terminal.type('iHello');\n");
await typeSlowly("await terminal.waitForText('Hello');\n");
await typeSlowly('await terminal.close();');
await terminal.press('Escape');
await typeSlowly(':w\n');
console.log(await terminal.getByText(/4L, \d+B written/).text());
await terminal.close();
