/** Character set, style, link, autowrap and insert mode: what would garble the prompt. The screen's `modes` stay. */
export const BEFORE_PROMPT = '\x1b(B\x0f\x1b[m\x1b]8;;\x07\x1b[?7h\x1b[4l';

/**
 * Undoes what a killed program, or a line editor, has left on, and leaves the cursor where it is. A soft reset covers
 * all but the inverse screen, the mouse and synchronised output.
 */
export const BEFORE_COMMAND = '\x1b[!p\x1b[?5;1000;1005;1006;1015;2026l';

export const LEAVE_FULL_SCREEN = '\x1b[?1049l';
