// The script of a trace's page. It runs in a browser.
import { endStep, failedStep, trace } from './data.js';
import { showHeader } from './details.js';
import { byId } from './dom.js';
import { copyExactly, selectScreen } from './screen-view.js';
import { firstMs, lastMs } from './timeline.js';
import { Viewer } from './viewer.js';

const viewer = new Viewer();
/** Whether Tab has moved the focus since the last click. */
let hasTabbed = false;

/** By the id of their buttons. */
const ACTIONS = {
  previous: (): void => viewer.moveStep('previous'),
  next: (): void => viewer.moveStep('next'),
  earlier: (): void => viewer.moveFrame('previous'),
  later: (): void => viewer.moveFrame('next'),
  before: (): void => viewer.openSide('before'),
  after: (): void => viewer.openSide('after'),
  play: (): void => viewer.playOrPause(),
  smaller: (): void => viewer.zoom.change(-1),
  larger: (): void => viewer.zoom.change(1),
  fit: (): void => viewer.zoom.toggleFit(),
};

const KEYS: Partial<Record<string, () => void>> = {
  arrowup: ACTIONS.previous,
  arrowdown: ACTIONS.next,
  arrowleft: ACTIONS.earlier,
  arrowright: ACTIONS.later,
  k: ACTIONS.previous,
  j: ACTIONS.next,
  b: ACTIONS.before,
  a: ACTIONS.after,
  p: ACTIONS.play,
  ' ': ACTIONS.play,
  '-': ACTIONS.smaller,
  '+': ACTIONS.larger,
  '=': ACTIONS.larger,
  0: ACTIONS.fit,
  home: () => viewer.open(trace.steps[0]),
  end: () => viewer.open(endStep),
  f: () => viewer.open(failedStep),
};

function actionOf({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): (() => void) | undefined {
  if (ctrlKey || metaKey || altKey) return key === 'a' && !altKey ? selectScreen : undefined;
  if (key === ' ' && target instanceof HTMLButtonElement && !target.matches('.step')) return undefined;
  if (target === slider && (key === 'Home' || key === 'End')) return undefined;
  // A box that was reached by Tab and has more than it can show takes the arrows, to scroll.
  const { scrollWidth, clientWidth, scrollHeight, clientHeight, id } = target as HTMLElement;
  const overflows = /Left|Right/.test(key) ? scrollWidth > clientWidth : scrollHeight > clientHeight;
  if (key.startsWith('Arrow') && ['glass', 'failure'].includes(id) && overflows && hasTabbed) return undefined;
  return KEYS[key.toLowerCase()];
}

const slider = Object.assign(byId<HTMLInputElement>('seek'), { min: String(firstMs), max: String(lastMs) });
slider.addEventListener('input', () => viewer.seek(Math.max(firstMs, slider.valueAsNumber)));
for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener('click', action);
document.addEventListener('copy', copyExactly);
addEventListener('pointerdown', () => {
  hasTabbed = false;
});
addEventListener('keydown', (event) => {
  hasTabbed ||= event.key === 'Tab';
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});

showHeader();
viewer.open(failedStep ?? trace.steps[0]);
