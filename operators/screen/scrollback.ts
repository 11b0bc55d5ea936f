import { KeptLine } from './kept-line.js';

/** Output that is laid out only if someone reads it. */
export interface KeptLog {
  /** It has a row for each line feed, and more if lines wrap. */
  readonly leastRows: number;
  lines(): readonly KeptLine[];
}

type Entry = KeptLine | KeptLog;

/** The last `limit` rows that have scrolled off the screen. */
export class Scrollback {
  /** The list is only appended to or replaced, so a snapshot need not copy it. It may hold more rows than the limit. */
  private entries: Entry[] = [];
  private leastRows = 0;
  /** How many rows have been taken back and not replaced. Rows from past the limit must not fill their places. */
  private vacancies = 0;

  constructor(readonly limit: number) {}

  /** The most rows that a snapshot gives now. */
  get capacity(): number {
    return this.limit - this.vacancies;
  }

  push(entry: Entry): void {
    if (this.limit === 0) return;
    const rows = leastRowsOf(entry);
    this.entries.push(entry);
    this.leastRows += rows;
    if (this.vacancies > 0)
      this.vacancies = Math.max(0, this.vacancies - (rows >= this.vacancies ? rows : linesOf(entry).length));
    if (this.leastRows > 1.25 * this.limit) this.dropOldest();
  }

  /** Removes and returns up to `most` of the newest rows, oldest first. It goes on while `isWanted` holds. */
  takeBack(most: number, isWanted: (line: KeptLine, below: KeptLine | undefined) => boolean = () => true): KeptLine[] {
    const taken: KeptLine[] = [];
    if (most <= 0) return taken;
    this.entries = this.entries.slice();
    while (taken.length < most && this.vacancies < this.limit) {
      const line = this.newestLine();
      if (!line || !isWanted(line, taken.at(-1))) break;
      taken.push(line);
      this.entries.pop();
      this.leastRows--;
      this.vacancies++;
    }
    return taken.reverse();
  }

  clear(): void {
    this.entries = [];
    this.leastRows = this.vacancies = 0;
  }

  /** Returns a function that gives the rows of this moment, oldest first. No work is done until it is called. */
  snapshot(): () => readonly KeptLine[] {
    const { entries } = this;
    const [end, most] = [entries.length, this.capacity];
    return () => {
      const lines: KeptLine[] = [];
      for (let index = end - 1; index >= 0 && lines.length < most; index--) {
        const own = linesOf(entries[index]);
        for (let at = own.length - 1; at >= 0 && lines.length < most; at--) lines.push(own[at]);
      }
      return lines.reverse();
    };
  }

  /** Lays out a log that is the last entry. */
  private newestLine(): KeptLine | undefined {
    const last = this.entries.at(-1);
    if (!last || last instanceof KeptLine) return last;
    this.entries = this.entries.slice(0, -1).concat(last.lines());
    this.leastRows += last.lines().length - last.leastRows;
    return this.entries.at(-1) as KeptLine;
  }

  private dropOldest(): void {
    let count = 0;
    while (this.leastRows - leastRowsOf(this.entries[count]) >= this.limit)
      this.leastRows -= leastRowsOf(this.entries[count++]);
    if (count > 0) this.entries = this.entries.slice(count);
  }
}

function leastRowsOf(entry: Entry): number {
  return entry instanceof KeptLine ? 1 : entry.leastRows;
}

function linesOf(entry: Entry): readonly KeptLine[] {
  return entry instanceof KeptLine ? [entry] : entry.lines();
}
