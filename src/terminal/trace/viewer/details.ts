import { failedStep, type Step, trace } from './data.js';
import { byId, setLongText } from './dom.js';
import { firstMs, lastMs } from './timeline.js';
import { count, lengthOf, outcomeOf, placeOf, seconds, verdict } from './words.js';

const NO_STEP = { launch: 'Before the first step', dropped: 'The steps of this moment were dropped' };
/** A line of a diff that is not its legend. */
const DIFFERENCE = /^[-+](?! (Expected|Received)\b[-+ \d]*$)( |$)/m;

export function showHeader(): void {
  const { test, program, exit, steps, dropped } = trace;
  document.title = `${test ?? program} · ptyrx trace`;
  setLongText(byId('title'), test ?? program);
  if (test !== undefined) setLongText(byId('program'), program);
  Object.assign(byId('verdict'), { textContent: verdict(), className: failedStep ? 'failed' : '' });
  const facts = [count(steps.length - 1 + dropped.steps, 'step'), seconds(lastMs), exit];
  byId('summary').textContent = facts.filter(Boolean).join(' · ');

  const lost = [dropped.steps && count(dropped.steps, 'step'), dropped.frames && count(dropped.frames, 'frame')];
  const playing = dropped.frames ? ` Playing starts at ${seconds(firstMs)}.` : '';
  if (!lost.some(Boolean)) return;
  const textContent = `Dropped to keep this trace small: the oldest ${lost.filter(Boolean).join(' and ')}.${playing}`;
  Object.assign(byId('dropped'), { hidden: false, textContent });
}

export function showDetails(shown: Step | keyof typeof NO_STEP): void {
  const step = typeof shown === 'string' ? undefined : shown;
  const isCaught = step && outcomeOf(step) === 'caught';
  setLongText(byId('label'), typeof shown === 'string' ? NO_STEP[shown] : shown.label);
  const timing = step ? [`at ${seconds(step.startMs)}`, lengthOf(step), isCaught && 'the test went on'] : [];
  byId('timing').textContent = timing.filter(Boolean).join(' · ');
  setLongText(byId('place'), step ? placeOf(step) : '');
  byId('code').textContent = step?.code ?? '';
  byId('source').hidden = !step?.source;
  const failure = { textContent: step?.failure ?? '', hidden: !step?.failure, className: isCaught ? 'caught' : '' };
  Object.assign(byId('failure'), failure);
  for (const side of ['before', 'after']) byId<HTMLButtonElement>(side).disabled = !step;
}

/** Shows an error from its start, unless the first differing lines of its diff would then be out of view. */
export function revealDifference(): void {
  const box = byId('failure');
  const at = box.textContent?.search(DIFFERENCE) ?? -1;
  box.scrollTop = 0;
  if (at < 0) return;
  const line = new Range();
  line.setStart(box.firstChild as Text, at);
  line.setEnd(box.firstChild as Text, at + 1);
  const { top, height } = line.getBoundingClientRect();
  const depth = top - box.getBoundingClientRect().top;
  if (depth + 3 * height > box.clientHeight) box.scrollTop = depth - box.clientHeight / 3;
}
