// A ~/.bashrc that runs `exec zsh` takes the place of the command that ssh was given, and shows a prompt instead.
import { basename } from 'node:path';
import { debounceTime, EMPTY, filter, type Observable, scan, take } from 'rxjs';

const OPTION_WITH_VALUE = /^-[^BbcDEeFIiJLlmOoPpQRSWw]*[BbcDEeFIiJLlmOoPpQRSWw]$/;
/** The line editors of zsh and fish ask for bracketed paste at each prompt. A question for a password does not. */
const AT_PROMPT = '\x1b[?2004h';
const FULL_SCREEN = '\x1b[?1049h';
const MAIN_SCREEN = '\x1b[?1049l';
const QUIET_MS = 300;
const KEPT_CHARACTERS = 64 * 1024;

/**
 * Emits once if such a prompt shows. That is only for an ssh that names nothing but a host, since further words, such as
 * those of a sandbox, have been lost too, and the shell would be in the wrong place.
 */
export function handedOver([file, ...args]: readonly string[], data$: Observable<Uint8Array>): Observable<unknown> {
  const operands = args.filter((word, at) => !word.startsWith('-') && !OPTION_WITH_VALUE.test(args[at - 1] ?? ''));
  if (basename(file) !== 'ssh' || operands.length !== 1) return EMPTY;
  return data$.pipe(
    scan((seen, bytes) => seen.slice(-KEPT_CHARACTERS) + Buffer.from(bytes).toString('latin1'), ''),
    debounceTime(QUIET_MS),
    filter((seen) => seen.includes(AT_PROMPT) && seen.lastIndexOf(FULL_SCREEN) <= seen.lastIndexOf(MAIN_SCREEN)),
    take(1),
  );
}
