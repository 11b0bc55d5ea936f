import { isatty } from 'node:tty';

/** Whether a person sits at both ends, whose own terminal shows the output and answers its queries. */
export function isInteractive(): boolean {
  return isatty(0) && isatty(1);
}

/** Passes our standard input on, key by key if it is a terminal. Returns the function that stops it. */
export function forwardInput(write: (bytes: Uint8Array) => void): () => void {
  const { stdin } = process;
  if (stdin.isTTY) stdin.setRawMode(true);
  stdin.on('data', write).resume();
  return () => {
    stdin.off('data', write).pause();
    if (stdin.isTTY) stdin.setRawMode(false);
    else stdin.destroy();
  };
}
