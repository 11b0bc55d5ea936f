import { mkdirSync, readdirSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { from, lastValueFrom, mergeMap, tap, toArray } from 'rxjs';
import { messageOf, onFile, PtyrxError } from '../../drivers/errors.js';
import { toJunit } from '../tapes/junit.js';
import { checkNeeds } from '../tapes/launch-tape.js';
import { readTape } from '../tapes/read-tape.js';
import type { Tape } from '../tapes/tape.js';
import { hasAssertion, type TapeResult, testTape } from '../tapes/test-tape.js';

/** A tape mostly waits for its program. */
const AT_ONCE = Math.max(4, availableParallelism());

export async function testTapes(
  paths: string[],
  { update, junit }: { update?: boolean; junit?: string },
): Promise<number> {
  const startMs = performance.now();
  const files = [...new Map(paths.flatMap(tapesAt).map((file) => [resolve(file), file])).values()];
  const { tapes, mistakes } = readAll(files);
  const isInCi = !['', '0', 'false'].includes(process.env.CI ?? '');
  const storing = update ? 'all' : isInCi ? 'none' : 'missing';
  const results$ =
    mistakes.length > 0 ? from(mistakes) : from(tapes).pipe(mergeMap((tape) => testTape(tape, storing), AT_ONCE));
  const results = await lastValueFrom(results$.pipe(tap(print), toArray()));
  const failed = results.filter(({ failure }) => failure !== undefined).length;
  console.log(mistakes.length > 0 ? 'No tape was run.' : `${results.length - failed} passed, ${failed} failed`);
  if (junit !== undefined) {
    results.sort((one, other) => one.file.localeCompare(other.file));
    onFile('write the report', 'Name a file in a writable folder.', () => {
      mkdirSync(dirname(junit), { recursive: true });
      writeFileSync(junit, toJunit(results, performance.now() - startMs));
    });
  }
  return failed > 0 ? 1 : 0;
}

/** A path without a tape is refused, also beside others, since a misspelt one would pass for ever. */
function tapesAt(path: string): string[] {
  const found = onFile('look for tapes', 'Name a tape, or a folder that has some.', () =>
    statSync(path).isDirectory() ? tapesIn(path) : [path],
  );
  if (found.length === 0) throw new PtyrxError(`No tape was found in ${path}. A tape's name ends in .tape.`);
  return found.sort();
}

/** Hidden folders and node_modules hold other people's tapes, and a tape runs commands. */
function tapesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    return entry.isDirectory() ? tapesIn(path) : path.endsWith('.tape') ? [path] : [];
  });
}

function readAll(files: readonly string[]): { tapes: Tape[]; mistakes: TapeResult[] } {
  const tapes: Tape[] = [];
  const mistakes: TapeResult[] = [];
  for (const file of files) {
    try {
      const tape = readTape(file);
      for (const warning of tape.warnings) console.error(warning);
      checkNeeds(tape);
      tapes.push(tape);
    } catch (error) {
      mistakes.push({ file, durationMs: 0, failure: messageOf(error) });
    }
  }
  // A tape that only sets up others is a part of them, and no test.
  const parts = new Set(tapes.flatMap(({ sources }) => sources));
  return { tapes: tapes.filter((tape) => hasAssertion(tape) || !parts.has(realpathSync(tape.file))), mistakes };
}

function print({ file, durationMs, failure, stored = [] }: TapeResult): void {
  console.log(`${failure === undefined ? 'ok  ' : 'FAIL'} ${file} (${(durationMs / 1000).toFixed(1)} s)`);
  for (const path of stored) console.log(`     stored ${path}`);
  if (failure !== undefined) console.log(`\n${failure}\n`);
}
