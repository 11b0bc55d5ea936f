import type { Terminal } from 'ptyrx';
import { matchers } from 'ptyrx/matchers';
import { expect } from 'vitest';

expect.extend(matchers);

export const isShown = (terminal: Terminal): Promise<void> => expect(terminal.getByText('a')).not.toBeVisible();
