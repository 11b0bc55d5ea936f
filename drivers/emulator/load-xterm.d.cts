import type { Unicode11Addon } from '@xterm/addon-unicode11';
import type { Terminal } from '@xterm/headless';

export function loadXterm(): { Terminal: typeof Terminal; Unicode11Addon: typeof Unicode11Addon };
