// Run with: npx vitest run --root examples/ink
import { fileURLToPath } from 'node:url';
import { libvterm, xtermjs } from 'ptyrx';
import { test } from 'ptyrx/vitest';
import { describe, expect } from 'vitest';

const PROGRAM = fileURLToPath(new URL('tasks.js', import.meta.url));

// Like a web suite in three browsers: ptyrx's own model, Neovim's terminal and VS Code's.
const EMULATORS = { builtin: undefined, libvterm, xtermjs };

describe.each(Object.entries(EMULATORS))('%s', (_, emulator) => {
  async function openTasks(launch) {
    const terminal = await launch(process.execPath, [PROGRAM], { cols: 40, rows: 10, emulator });
    await terminal.getByText('q quit').waitFor();
    return terminal;
  }

  test('a ticked task turns faint', async ({ launch }) => {
    const terminal = await openTasks(launch);
    await expect(terminal.getByText('[ ]')).toHaveCount(3);

    await terminal.press('ArrowDown');
    await expect(terminal.getByText('👩‍💻 Fix the build')).toHaveStyle({ inverse: true, dim: false });
    await terminal.press('Space');
    await expect(terminal.getByText('[x] 👩‍💻 Fix the build')).toBeVisible();
    // The other two do not report faint text.
    if (!emulator) await expect(terminal.getByText('Fix the build')).toHaveStyle({ dim: true });

    await terminal.press('q');
    await expect(terminal).toHaveExited(0);
  });

  test('deleting a task asks first', async ({ launch }) => {
    const terminal = await openTasks(launch);
    await terminal.press('d');
    await expect(terminal).toContainText('Delete 🍎 Buy apples?');
    await expect(terminal).toMatchScreenSnapshot();

    await terminal.press('Tab');
    // The question has the same word, so the style picks the button.
    await expect(terminal.getByText('Delete', { style: { inverse: true } })).toBeVisible();
    await terminal.press('Enter');
    await expect(terminal.getByText('Buy apples')).not.toBeVisible();
    await expect(terminal.getByText('[ ]')).toHaveCount(2);

    await terminal.press('q');
    await expect(terminal).toHaveExited(0);
  });
});
