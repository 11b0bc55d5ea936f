import { type Step, trace } from './data.js';
import { byId, element, reveal } from './dom.js';
import { count, lengthOf, outcomeOf, placeOf, seconds } from './words.js';

const MARKS = { failed: '✕', caught: '!' };

export class StepList {
  private readonly list = byId('steps');
  private readonly items = new Map<Step, HTMLElement>();
  private current: HTMLElement | undefined;

  constructor(onChosen: (step: Step) => void) {
    let last = 0;
    for (const step of trace.steps) {
      const missing = step.number - last - 1;
      if (missing > 0) this.list.append(element('li', 'gap', `${count(missing, 'step')} dropped`));
      last = step.number;
      const item = itemOf(step);
      item.addEventListener('click', () => onChosen(step));
      this.list.appendChild(element('li', '')).append(item);
      this.items.set(step, item);
    }
  }

  mark(step: Step | undefined): void {
    const item = step && this.items.get(step);
    this.current?.removeAttribute('aria-current');
    if (!item) return;
    // The list is one stop for Tab, and the arrows move within it.
    if (this.current) this.current.tabIndex = -1;
    this.current = Object.assign(item, { tabIndex: 0 });
    item.setAttribute('aria-current', 'step');
    if (this.list.contains(document.activeElement)) item.focus({ preventScroll: true });
    reveal(item, this.list);
  }
}

function itemOf(step: Step): HTMLElement {
  const outcome = outcomeOf(step);
  const item = Object.assign(element('button', `step ${step.kind} ${outcome}`), { title: step.label, tabIndex: -1 });
  item.append(
    element('span', 'number', outcome ? MARKS[outcome] : step.kind === 'end' ? '' : String(step.number)),
    element('span', 'call', step.label),
    element('span', 'time', lengthOf(step)),
    element('span', 'place', placeOf(step).split('/').at(-1)),
    element('span', 'time', `at ${seconds(step.startMs)}`),
  );
  return item;
}
