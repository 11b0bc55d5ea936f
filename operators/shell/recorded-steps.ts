import { asyncScheduler, type OperatorFunction } from 'rxjs';
import { stage } from '../stage.js';
import { newTexts, shapeOf } from '../text/new-texts.js';

/** Typed text, in which DEL stands for Backspace, or any other line of a tape. */
export type Deed = { readonly text: string; readonly isSecret?: boolean } | { readonly line: string };

/** The screen's text, and what the person did on seeing it, if anything. */
export interface Sight {
  readonly shown: string;
  readonly deed?: Deed;
  /** The cursor's row, and the sign that ends it if it looks like a prompt. */
  readonly y?: number;
  readonly prompt?: string;
}

export interface RecordedStep extends Sight {
  readonly deed: Deed;
  /** The texts that had newly appeared. Undefined if the step came too quickly for the program to have answered. */
  readonly appeared: readonly string[] | undefined;
}

/** Keys that follow each other within this time were not waiting for anything. */
const BURST_MS = 25;
/** A longer silence is more than the time between two letters of a word, or between a key and its answer. */
const PAUSE_MS = 400;

/**
 * Makes steps of what a person does. Characters join into one step, unless the person has waited for an answer to them.
 *
 * ```
 * source         -(Name?)-A-d-a-⏎-------(Hello)-⏎-------|
 * recordedSteps  ---------------(Name? Ada)-----(⏎)-----(Hello ⏎|)
 * ```
 */
export function recordedSteps(): OperatorFunction<Sight, RecordedStep> {
  return stage((emit) => {
    const ticking = new Set<string>();
    let open: RecordedStep | undefined;
    let [before, typed, lastRows, lastDeedAt] = ['', '', [''], asyncScheduler.now()];

    return {
      push(sight) {
        const { shown, deed } = sight;
        const waitedMs = asyncScheduler.now() - lastDeedAt;
        const rows = shown.split('\n');
        for (const [y, row] of rows.entries())
          if (
            waitedMs > PAUSE_MS &&
            row !== lastRows[y] &&
            /\d/.test(lastRows[y]) &&
            shapeOf(row) === shapeOf(lastRows[y])
          )
            ticking.add(shapeOf(row));
        lastRows = rows;
        if (!deed) return;

        lastDeedAt += waitedMs;
        const typing = open && 'text' in open.deed ? open.deed : undefined;
        const isEnd = 'line' in deed && deed.line.startsWith('Expect');
        const appeared = open && waitedMs < BURST_MS && !isEnd ? undefined : newTexts(before, shown, typed, ticking);
        if (open && typing && 'text' in deed) {
          // A field that hides its text may still count or judge it, and a secret must stay in one piece.
          const isStarred = starsIn(shown) - starsIn(open.shown) - starsIn(typed) >= Math.max(1, typed.length);
          const isHidden = isStarred || (typing.isSecret && deed.isSecret);
          const isMidWord = waitedMs < PAUSE_MS && timesIn(shown, typed) > timesIn(open.shown, typed);
          const isAnswered = appeared && (appeared.length > 0 || sight.y !== open.y);
          if (isHidden || isMidWord || !isAnswered) {
            const isSecret = typing.isSecret || (isStarred && typed.length > 1);
            open = { ...open, deed: { text: typing.text + deed.text, isSecret } };
            typed = deed.text === '\x7f' ? typed.slice(0, -1) : typed + deed.text;
            return;
          }
        }
        if (open) emit(open);
        open = { ...sight, deed, appeared };
        if (appeared) before = shown;
        if ('text' in deed) typed = deed.text;
        else if (!typing && appeared) typed = '';
      },
      end: () => open && emit(open),
    };
  });
}

function starsIn(text: string): number {
  return text.match(/[*•●]/g)?.length ?? 0;
}

function timesIn(text: string, part: string): number {
  return text.split(part.trim()).length;
}
