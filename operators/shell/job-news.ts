import { asyncScheduler, map, type OperatorFunction, pipe, Subject } from 'rxjs';
import { stage } from '../stage.js';
import { looksLikeError } from '../text/error-lines.js';
import { type Need, needs, type Observation } from './needs.js';

/** One look at a job. */
export interface Look {
  /** The lines that have become final since the last look, and after them the `openCount` that a redraw can reach. */
  readonly lines: readonly string[];
  readonly openCount: number;
  /** What follows the last line end. */
  readonly unfinished: string;
  readonly observation?: Observation;
  readonly notify?: RegExp;
  /** A reply has just given all this text, and with `question` it has also said that the job asks. */
  readonly told?: 'text' | 'question';
}

export interface News {
  /** How many lines are new, whatever they say. */
  readonly lineCount: number;
  /** The first few that match `notify`, and the first few that look like errors. */
  readonly lines: readonly string[];
  /** A question that is new, with the line that asks it. */
  readonly question?: Need & { readonly line: string };
}

export const FEW_LINES = 3;
/** An error that comes again within this time, as in a loop of retries, is the same piece of news. */
const REPEAT_MS = 1500;

/**
 * Says at each probe whether a command asks a question. A server that listens for keys, with its cursor at the start of
 * a line, does not, and neither does a program that has the whole screen.
 */
export function questions(): OperatorFunction<Observation, Need | undefined> {
  return pipe(
    map((seen) => {
      const mayGuess = seen.suggestsPrompt && !seen.isFullscreen;
      return { ...seen, pause: { ...seen.pause, isGuessed: !mayGuess } };
    }),
    needs({ awaitsPattern: false }),
    map((found) => found.find(({ reason }) => reason !== 'fullscreen')),
  );
}

/**
 * Picks the news from a series of looks at a job, each piece once. A line that is only redrawn is not new, and an
 * unfinished one counts when it has stood still for a look. A question is new only if the job has had input since the
 * last, or if that was a guess and this is certain.
 *
 * ```
 * source   -request--error----redraw--reading--reading---reading-
 * jobNews  -1--------1,error-------------------question----------
 * ```
 *
 * @example
 * interval(200).pipe(map(look), jobNews());
 */
export function jobNews(): OperatorFunction<Look, News> {
  return stage((emit) => {
    const observations = new Subject<Observation>();
    const errorTimes = new Map<string, number>();
    let last: Look | undefined;
    let open: readonly string[] = [];
    let need: Need | undefined;
    let asked: { inputs: number; certain: boolean } | undefined;
    observations.pipe(questions()).subscribe((found) => {
      need = found;
    });

    const pick = (fresh: readonly string[], notify: RegExp | undefined): string[] => {
      const now = asyncScheduler.now();
      for (const [line, time] of errorTimes) if (now - time > REPEAT_MS) errorTimes.delete(line);
      let [matches, errors] = [0, 0];
      return fresh.filter((line) => {
        if (notify?.test(line)) return ++matches <= FEW_LINES;
        if (!looksLikeError(line)) return false;
        const isRepeat = errorTimes.has(line);
        errorTimes.set(line, now);
        return !isRepeat && ++errors <= FEW_LINES;
      });
    };
    const questionIn = ({ observation, told, lines, unfinished }: Look): News['question'] => {
      if (!observation) return undefined;
      observations.next(observation);
      const { inputs } = observation.pause;
      if (told === 'question') asked = { inputs, certain: true };
      if (!need || (asked?.inputs === inputs && (asked.certain || !need.certain))) return undefined;
      asked = { inputs, certain: need.certain };
      return { ...need, line: unfinished || (lines.findLast((line) => line !== '') ?? '') };
    };
    return {
      push(look) {
        const { lines, openCount, unfinished, told } = look;
        const still = unfinished !== '' && (told || unfinished === last?.unfinished) ? [unfinished] : [];
        const fresh = without(lines.concat(still), open);
        open = lines.slice(lines.length - openCount).concat(still);
        last = look;
        const picked = pick(fresh, look.notify);
        const question = questionIn(look);
        const news = told ? { lineCount: 0, lines: [] } : { lineCount: fresh.length, lines: picked };
        if (news.lineCount > 0 || question) emit({ ...news, ...(question && { question }) });
      },
    };
  });
}

/** Each of `seen` cancels one line with the same text, wherever a redraw has moved it. */
function without(lines: readonly string[], seen: readonly string[]): string[] {
  const left = [...seen];
  return lines.filter((line) => {
    const index = left.indexOf(line);
    if (index >= 0) left.splice(index, 1);
    return index < 0;
  });
}
