import { plainText } from 'ptyrx';
import { collect } from './streams.js';

export const textOf = (input, options) => collect([input].flat(), plainText(options)).join('');

/** Without the blanks at the ends of lines and of the text, which a screen cannot tell from empty cells. */
export const trimmed = (text) => text.replace(/ +$/gm, '').replace(/\n+$/, '');

export const shownBy = (screen) => trimmed(screen.text({ scrollback: true, joinWrapped: true }));
