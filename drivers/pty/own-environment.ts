import type { Environment } from '../process/find-program.js';
import { utf8Locale } from './utf8-locale.js';

const HOST_NAMES = new Set(
  `COLUMNS LINES TERMCAP COLORTERM COLORFGBG GPG_TTY WINDOWID TMUX TMUX_PANE STY WINDOW ZELLIJ INSIDE_EMACS
  TERM_PROGRAM TERM_PROGRAM_VERSION TERM_SESSION_ID TERM_FEATURES LC_TERMINAL LC_TERMINAL_VERSION TERMINAL_EMULATOR
  VTE_VERSION WT_SESSION WT_PROFILE_ID MLTERM TERMINOLOGY TERMUX_VERSION`.split(/\s+/),
);
const HOST_FAMILIES =
  /^(?:(?:KITTY|WEZTERM|ITERM2?|VSCODE|KONSOLE|ALACRITTY|GHOSTTY|ZELLIJ|GNOME_TERMINAL|TILIX|TERMINATOR|XTERM|WARP)_|ConEmu)/;
/** These describe no terminal: they are the user's settings, or what VS Code's `GIT_ASKPASS` needs. */
const KEPT = /^(?:VSCODE_GIT_|(?:KITTY|ZELLIJ)_CONFIG_)/;

/** Turns `env` into the changes to `process.env` for a program on a terminal of ours. */
export function ownEnvironment(env: Environment = {}): Environment {
  return { ...withoutHostTerminal(), ...env, ...utf8Locale(env) };
}

/** Removes what describes the terminal that this process runs in. */
export function withoutHostTerminal(): Environment {
  const isHosts = (name: string): boolean => HOST_NAMES.has(name) || (HOST_FAMILIES.test(name) && !KEPT.test(name));
  const names = Object.keys(process.env).filter(isHosts);
  return Object.fromEntries(names.map((name) => [name, undefined]));
}
