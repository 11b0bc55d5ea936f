// Run with: npx vitest run --root examples/panes. It needs whiptail, git and lazygit on the PATH.
import { fileURLToPath } from 'node:url';
import { expect, test } from 'ptyrx/vitest';

const DASHBOARD = fileURLToPath(new URL('dashboard.js', import.meta.url));
const CLOCK = /\d\d:\d\d:\d\d\.\d/;

test.override({ launchOptions: { isolate: true }, matcherTimeoutMs: 20_000 });

test('whiptail: a checklist', { timeout: 60_000 }, async ({ launch }) => {
  const question = 'Choose what goes on the pizza before it goes into the oven.';
  const items = ['basil', 'Fresh', 'on', 'olives', 'Black', 'off'];
  const terminal = await launch('whiptail', [
    '--title',
    'Toppings',
    '--checklist',
    question,
    '12',
    '40',
    '2',
    ...items,
  ]);
  const dialog = terminal.getPane('Toppings');
  await expect(dialog).toContainText(question);
  await expect(dialog.getRow('olives')).toContainText('[ ]');

  await terminal.press('ArrowDown', 'Space');
  await expect(dialog.getRow('olives')).toContainText('[*]');
  await terminal.press('Enter');
  await expect(terminal).toHaveExited(0);
  await expect(dialog).toBeHidden();
  await expect(terminal).toContainText('"basil" "olives"');
});

test('Ink: two panes and a clock', { timeout: 60_000 }, async ({ launch }) => {
  const terminal = await launch(process.execPath, [DASHBOARD], { cols: 50, rows: 7 });
  const [services, log] = [terminal.getPane('Services'), terminal.getPane('Log')];
  await expect(log.getByText('lost its connection to the queue')).toBeVisible();
  await expect(services.getRow('worker').getByText('failed')).toHaveStyle({ fg: 'redBright' });
  await expect(terminal).toMatchScreenSnapshot('at the start', { mask: [CLOCK] });

  await terminal.press('ArrowDown');
  await expect(services.getByStyle({ inverse: true })).toContainText('worker');
  await terminal.press('Enter');
  await expect(log.getByText(/Error.*/)).not.toBeVisible();
  await expect(log).toMatchInlineScreenSnapshot(
    { mask: [CLOCK] },
    `
    "┌ 22x2
    │ Restarted worker
    │ ▒▒▒▒▒▒▒▒▒▒
    └
    "
  `,
  );

  await terminal.press('Ctrl+C');
  await expect(terminal).toHaveExited(0);
});

test('lazygit: a file is staged and committed', { timeout: 60_000 }, async ({ launch }) => {
  const files = {
    '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n',
    '.config/lazygit/config.yml': 'disableStartupPopups: true\nupdate:\n  method: never\ngit:\n  autoFetch: false\n',
    'project/notes.txt': 'Buy milk\n',
  };
  const script = 'cd project && git init -q && exec lazygit';
  const terminal = await launch('sh', ['-c', script], { isolate: { files }, cols: 120, rows: 30 });
  const notes = terminal.getPane('Files').getRow('notes.txt');
  await expect(notes).toContainText('??');
  await expect(terminal.getPane('Unstaged changes')).toContainText('+Buy milk');

  await terminal.press('Space');
  await expect(notes).toContainText(/^A /);
  await expect(terminal.getPane('Staged changes')).toContainText('+Buy milk');
  await terminal.press('c');
  await expect(terminal.getPane('Commit summary')).toBeVisible();
  await terminal.type('Add notes\n');
  await expect(terminal.getPane('Commits').getRow('Add notes')).toBeVisible();
  await expect(notes).not.toBeVisible();

  await terminal.press('q');
  await expect(terminal).toHaveExited(0);
});
