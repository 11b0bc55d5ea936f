import test from 'ava';
import { EMPTY, map, NEVER, throwError, timer } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import { paced } from '../../../operators/time/paced.js';
import { edges } from '../../helpers/marbles.js';

const beat = (kind, pauseMs, { takesMs = 0, isHidden = false } = {}) => ({
  kind,
  pauseMs,
  isHidden,
  work: () => (takesMs ? timer(takesMs) : EMPTY),
});

/** Each frame of `expected` is a digit, which stands for that item of `frames`: a view and its time in the film. */
function pacing(title, { beats, views, expected, frames }) {
  test(`paced: ${title}`, (t) => {
    new TestScheduler((actual, wanted) => t.deepEqual(actual, wanted)).run(({ cold, expectObservable }) => {
      const beats$ = cold(`(${Object.keys(beats).join('')}|)`, { ...beats });
      const frames$ = beats$.pipe(
        paced(cold(views)),
        map(({ view, atMs }) => `${view}@${atMs}`),
      );
      expectObservable(frames$).toBe(expected, { ...frames.split(' ') });
    });
  });
}

pacing("an echo has its key's time, and later views count from there", {
  beats: [beat('key', 6), beat('key', 6)],
  views: '   --a-b---c',
  expected: '--0-1---2---(3|)',
  frames: 'a@0 b@4 c@6 c@12',
});
pacing('a key that is held up adds nothing to the film, and the keys after it make up for that', {
  beats: [beat('key', 4, { takesMs: 5 }), beat('key', 4), beat('key', 4), beat('key', 4)],
  views: '   ------a-b-c--d',
  expected: '------0-1-2--3--(4|)',
  frames: 'a@0 b@4 c@8 d@12 d@16',
});
pacing('a sleep keeps its length after a delay', {
  beats: [beat('key', 0, { takesMs: 4 }), beat('sleep', 6)],
  views: '   --a----b',
  expected: '--0----1--(2|)',
  frames: 'a@0 b@3 b@6',
});
pacing('a wait lasts as long in the film as it took', {
  beats: [beat('wait', 0, { takesMs: 5 }), beat('sleep', 2)],
  views: '   ---a',
  expected: '---0---(1|)',
  frames: 'a@3 a@7',
});
pacing('what is hidden takes no time, and only its last view is shown, if more follows', {
  beats: [beat('sleep', 5, { isHidden: true }), beat('sleep', 3), beat('sleep', 4, { isHidden: true })],
  views: '   -a-b-----c',
  expected: '-----0------(1|)',
  frames: 'b@0 b@3',
});
pacing('work that fails ends the film', {
  beats: [beat('sleep', 3), { ...beat('key', 2), work: () => throwError(() => 'error') }],
  views: '   -a---b',
  expected: '-0-#',
  frames: 'a@1',
});
edges('paced', paced(NEVER), { input: beat('key', 1), emitsAtOnce: false });
