import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { onFile } from '../../drivers/errors.js';
import { dotted } from '../../operators/text/secret-pieces.js';

/** The text of a title or a link is not part of this, since it may have a secret too. */
const ESCAPE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\]\d*;?|[ -/]*[0-~])|\p{Cc}/gu;

export function withoutEscapes(printed: string): string {
  return printed.replace(ESCAPE, (sequence) => ' '.repeat(sequence.length));
}

/** Rewrites a finished recording without secrets. Only by then is it known which of the typed texts are secret. */
export function scrubRecording(path: string, find: (text: string) => Set<number>): void {
  onFile('write the recording', 'Name a file in a writable folder.', () => {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return;
    const lines = readFileSync(path, 'utf8').trimEnd().split('\n');
    const events: [number, string, string][] = lines.slice(1).map((line) => JSON.parse(line));
    const outputs = events.filter(([, code]) => code === 'o');
    const printed = outputs.map(([, , data]) => data).join('');
    const found = find(withoutEscapes(printed));
    if (found.size === 0) return;
    let start = 0;
    for (const event of outputs) [event[2], start] = [dotted(event[2], found, start), start + event[2].length];
    writeFileSync(path, `${[lines[0], ...events.map((event) => JSON.stringify(event))].join('\n')}\n`);
  });
}
