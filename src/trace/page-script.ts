/** Runs in the browser. It puts data on the page as text only, never as markup. */
export const SCRIPT = `
'use strict';
const byId = (id) => document.getElementById(id);
const { trace, rows } = JSON.parse(byId('data').textContent);
const { frames, dropped } = trace;
const LONGEST_PAUSE_MS = 1000;

const lastMs = Math.max(0, frames.at(-1)?.atMs ?? 0, ...trace.steps.map((step) => step.endMs ?? step.startMs));
const lastPicture = frames.at(-1)?.picture ?? trace.steps.at(-1)?.after;
const ending = { label: trace.failure ? 'The test failed' : 'End', failure: trace.failure, code: trace.exit };
const steps = [...trace.steps, { ...ending, kind: 'end', startMs: lastMs, before: lastPicture, after: lastPicture }];
const hasFailed = (step) => step?.failure !== undefined;
// A failure of the last step says more than the test's error, which then most likely repeats it.
const failed = hasFailed(steps.at(-2)) ? steps.length - 2 : steps.findLastIndex(hasFailed);
const moments = [...frames.map((frame) => frame.atMs), ...steps.map((step) => step.startMs)].sort((a, b) => a - b);

let current = 0;
let nowMs = 0;
let timer;

function element(tag, className, text = '') {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

const seconds = (ms) => (ms / 1000).toFixed(2) + ' s';
const duration = (ms) => (ms < 1000 ? Math.round(ms) + ' ms' : seconds(ms));
const count = (number, noun) => number.toLocaleString('en') + ' ' + noun + (number === 1 ? '' : 's');
const placeOf = ({ source }) => (source ? source.file + ':' + source.line : '');
const pictureAt = (ms) => frames.findLast((frame) => frame.atMs <= ms)?.picture;

function lengthOf({ kind, startMs, endMs }) {
  if (kind === 'end') return '';
  return endMs === undefined ? 'unfinished' : duration(endMs - startMs);
}

function drawRow(runs) {
  const row = element('div', 'row');
  let end = 0;
  for (const [x, columns, text, color, background = '', classes = ''] of runs) {
    if (x > end) row.append(' '.repeat(x - end));
    const run = row.appendChild(element('span', classes, text));
    Object.assign(run.style, { width: columns + 'ch', color, background });
    end = x + columns;
  }
  return row;
}

function draw(picture) {
  const screen = byId('screen');
  byId('size').textContent = picture ? picture.cols + ' × ' + picture.rows.length : '';
  byId('glass').style.background = picture?.backdrop ?? '';
  if (!picture) return screen.replaceChildren(element('p', 'absent', 'The trace has no screen for this moment.'));
  screen.style.setProperty('--cols', picture.cols);
  screen.replaceChildren(...picture.rows.map((number) => drawRow(rows[number])));
  if (!picture.thinCursor) return;
  const { x, y, shape, color } = picture.thinCursor;
  Object.assign(screen.children[y].appendChild(element('i', 'cursor-' + shape)).style, { left: x + 'ch', color });
}

function show(index, ms, picture, side) {
  items[current].removeAttribute('aria-current');
  current = index;
  nowMs = ms;
  const step = steps[index];
  items[index].setAttribute('aria-current', 'step');
  items[index].scrollIntoView({ block: 'nearest' });
  if (items.includes(document.activeElement)) items[index].focus();
  byId('label').textContent = step.label;
  byId('timing').textContent = ['at ' + seconds(step.startMs), lengthOf(step)].filter(Boolean).join(' · ');
  byId('place').textContent = placeOf(step);
  byId('code').textContent = step.code ?? '';
  byId('source').hidden = !step.source && !step.code;
  byId('failure').textContent = step.failure ?? '';
  byId('failure').hidden = !step.failure;
  for (const id of ['before', 'after']) byId(id).setAttribute('aria-pressed', id === side);
  byId('seek').value = Math.ceil(ms);
  byId('clock').textContent = seconds(ms) + ' / ' + seconds(lastMs);
  draw(picture);
}

function openStep(index, side = 'after') {
  pause();
  const step = steps[index];
  if (!step) return;
  const ms = side === 'before' ? step.startMs : (step.endMs ?? lastMs);
  show(index, ms, step[side] ?? pictureAt(ms), side);
}

function showMoment(ms) {
  show(Math.max(0, steps.findLastIndex((step) => step.startMs <= ms)), ms, pictureAt(ms));
}

function seek(ms) {
  pause();
  if (ms !== undefined) showMoment(ms);
}

function pause() {
  clearTimeout(timer);
  timer = undefined;
  byId('play').textContent = 'Play';
}

function playOrPause() {
  if (timer !== undefined) return pause();
  byId('play').textContent = 'Pause';
  playFrom(nowMs < lastMs && current !== failed ? nowMs : (frames[0]?.atMs ?? 0));
}

function playFrom(ms) {
  showMoment(ms);
  const next = moments.find((moment) => moment > ms);
  if (next === undefined) return pause();
  timer = setTimeout(playFrom, Math.min(next - ms, LONGEST_PAUSE_MS), next);
}

function listStep(step, index) {
  const item = element('button', step.kind + (hasFailed(step) ? ' failed' : ''));
  item.append(
    element('span', 'number', hasFailed(step) ? '✕' : step.number),
    element('span', 'call', step.label),
    element('span', 'time', lengthOf(step)),
    element('span', 'place', placeOf(step).split('/').at(-1)),
    element('span', 'time', 'at ' + seconds(step.startMs)),
  );
  item.addEventListener('click', () => openStep(index));
  byId('steps').appendChild(element('li', '')).append(item);
  return item;
}

function describeDropped() {
  const lost = [dropped.steps && count(dropped.steps, 'step'), dropped.frames && count(dropped.frames, 'frame')];
  const playing = dropped.frames ? ' Playing starts at ' + seconds(frames[0].atMs) + '.' : '';
  return 'Dropped to keep this trace small: the oldest ' + lost.filter(Boolean).join(' and ') + '.' + playing;
}

const actions = {
  previous: () => openStep(current - 1),
  next: () => openStep(current + 1),
  before: () => openStep(current, 'before'),
  after: () => openStep(current, 'after'),
  play: playOrPause,
};
const keys = {
  arrowup: actions.previous,
  arrowdown: actions.next,
  k: actions.previous,
  j: actions.next,
  b: actions.before,
  a: actions.after,
  ' ': actions.play,
  home: () => openStep(0),
  end: () => openStep(steps.length - 1),
  f: () => openStep(failed),
  arrowleft: () => seek(frames.findLast((frame) => frame.atMs < nowMs)?.atMs),
  arrowright: () => seek(frames.find((frame) => frame.atMs > nowMs)?.atMs),
};

const items = steps.map(listStep);
document.title = trace.title + ' · ptyrx trace';
byId('title').textContent = trace.title;
byId('verdict').textContent = failed < 0 ? 'Trace' : 'Failed';
byId('verdict').className = failed < 0 ? '' : 'failed';
byId('summary').textContent = [count(trace.steps.length + dropped.steps, 'step'), seconds(lastMs), trace.exit]
  .filter(Boolean)
  .join(' · ');
if (dropped.steps || dropped.frames) Object.assign(byId('dropped'), { hidden: false, textContent: describeDropped() });
byId('seek').max = Math.ceil(lastMs);
byId('seek').addEventListener('input', ({ target }) => seek(target.valueAsNumber));
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener('click', action);
addEventListener('keydown', (event) => {
  const action = keys[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
// Firefox would also click the button that has the focus.
addEventListener('keyup', (event) => event.key === ' ' && event.preventDefault());
openStep(Math.max(0, failed));
`;
