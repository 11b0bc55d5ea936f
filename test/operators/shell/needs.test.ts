import test from 'ava';
import { distinctUntilChanged, interval, map, take } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import { needs } from '../../../operators/shell/needs.js';
import { Pauses } from '../../../operators/shell/pauses.js';
import { edges } from '../../helpers/marbles.js';
import { observation } from '../../helpers/observations.js';

/** Probes every 10 ms for 5 s. `at` gives what is seen at each, and may note output or input. Guesses are taken up. */
function verdicts(title, at, expected, { awaitsPattern = false } = {}) {
  test(`needs: ${title}`, (t) => {
    new TestScheduler((actual, wanted) => t.deepEqual(actual, wanted)).run(({ expectObservable }) => {
      const pauses = new Pauses();
      const verdicts$ = interval(10).pipe(
        take(500),
        map((tick) =>
          observation({ ...(typeof at === 'function' ? at(10 * tick + 10, pauses) : at), pause: pauses.current }),
        ),
        needs({ awaitsPattern }),
        map((all) => all.map(({ reason, certain }) => reason + (certain ? '' : '?')).join('+')),
        map((verdict) => (verdict === 'input?' && pauses.noteGuess()) || verdict),
        distinctUntilChanged(),
      );
      const results = {
        n: '',
        I: 'input',
        g: 'input?',
        P: 'password+input',
        p: 'password?',
        F: 'fullscreen',
        B: 'fullscreen+input',
      };
      expectObservable(verdicts$, '^ 4990ms !').toBe(`10ms n ${expected}`, results);
    });
  });
}
const prompt = { suggestsPrompt: true };
const printingEvery = (everyMs, seen) => (ms, pauses) => (ms % everyMs === 0 && pauses.noteOutput()) || seen;

verdicts('a blocked read is certain once it is seen twice, and stays so', { interest: 'reading' }, '9ms I');
verdicts('it also ends a wait for a pattern', { interest: 'reading' }, '9ms I', { awaitsPattern: true });
verdicts('with echo off it is a password', { interest: 'reading', hidesInput: true }, '9ms P');
verdicts("sudo's password shows in the tty alone", { interest: 'unknown', hidesInput: true }, '9ms p');
verdicts(
  'a busy program needs nothing, whatever its cursor and tty',
  { interest: 'none', hidesInput: true, ...prompt },
  '',
);
verdicts('a read that comes and goes does not count', (ms) => ({ interest: ms % 20 ? 'reading' : 'none' }), '');
verdicts(
  'nothing is needed while keys are on their way',
  { interest: 'reading', isFullscreen: true, isTyping: true },
  '',
);
verdicts(
  'input between two probes starts the count again',
  (ms, pauses) => (ms === 20 && pauses.noteInput()) || { interest: 'reading' },
  '19ms I',
);

verdicts('a listener at a prompt is guessed at soon, and once', prompt, '239ms g 9ms n');
verdicts('one at the start of a line after a longer quiet', {}, '2989ms g 9ms n');
verdicts('a spinner is never a question', printingEvery(80, prompt), '');
verdicts('nor is a slow one whose timer shows', printingEvery(1000, { ...prompt, wakesInMs: 1000 }), '');
verdicts('one whose timer is hidden fools us once', printingEvery(1000, prompt), '239ms g 9ms n');
verdicts(
  'an answer starts a new pause',
  (ms, pauses) => (ms === 2000 && pauses.noteInput()) || prompt,
  '239ms g 9ms n 1989ms g 9ms n',
);
verdicts('a prompt ends a wait for a pattern after the longer quiet', prompt, '2989ms g 9ms n', {
  awaitsPattern: true,
});
verdicts("a server's start never does", {}, '', { awaitsPattern: true });

verdicts('unseen processes are guessed at by the cursor', { interest: 'unknown', ...prompt }, '489ms g 9ms n');
verdicts('and by nothing else', { interest: 'unknown' }, '');
verdicts('and never during a wait for a pattern', { interest: 'unknown', ...prompt }, '', { awaitsPattern: true });

const fullscreen = { isFullscreen: true, wakesInMs: 2900 };
verdicts('a full-screen program that reads has drawn', { ...fullscreen, interest: 'reading' }, '9ms B');
verdicts(
  'one that listens gets 150 ms to leave after input',
  (ms, pauses) => ((ms === 10 && pauses.noteInput()) || pauses.noteGuess()) ?? fullscreen,
  '149ms F',
);
verdicts(
  'one that never rests is reported within 300 ms',
  printingEvery(10, { ...fullscreen, interest: 'none' }),
  '239ms F',
);
edges('needs', needs({ awaitsPattern: false }), { input: observation({}) });
