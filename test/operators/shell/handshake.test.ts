import test from 'ava';
import fc from 'fast-check';
import { filter, pipe, Subject, timer } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import { handshake } from '../../../operators/shell/handshake.js';
import { edges, marble } from '../../helpers/marbles.js';
import { bytes, holds } from '../../helpers/streams.js';

const mark = (fields) => ({ type: 'mark', mark: fields });
const property = (key, value) => mark({ kind: 'property', key, value });
const values = {
  I: property('Idle', '1'),
  R: property('Ready', '2'),
  H: property('Screen', 'hide'),
  P: property('Writer', 'prompt'),
  L: property('Writer', 'padding'),
  K: property('Writer', 'hooks'),
  W: property('Writer', 'others'),
  n: { type: 'output', bytes: bytes('\r\n') },
  C: mark({ kind: 'start' }),
  D: mark({ kind: 'end', exitCode: 3 }),
  o: { type: 'output', bytes: bytes('x') },
  f: { type: 'output', bytes: new Uint8Array(5000) },
  A: property('Warned', '2'),
  r: { type: 'run', text: 'ls' },
  t: { type: 'run', text: 'ls', timeoutMs: 5 },
  s: { type: 'stop' },
  c: { type: 'close' },
  x: { type: 'exit', exitCode: 129 },
};

function show({ type, outcome, state, isPrinted, signal, writer }) {
  if (writer) return `from ${writer}`;
  if (outcome)
    return `${outcome.ran ? 'ran' : 'not run'} ${outcome.exitCode ?? '-'}${outcome.shellExited ? ' exited' : ''}`;
  return isPrinted ? 'print' : (signal ?? (state ? `stuck ${state}` : type));
}

/** A marble test of the effects that `results` names. The others are left out. */
function exchange(title, source, expected, results, options) {
  const named = (effect) => effect.repeat !== false && Object.values(results).includes(show(effect));
  const operator = pipe(handshake({ patienceMs: 20_000, isLossless: true, ...options }), filter(named));
  marble(`handshake: ${title}`, operator, { source, values, show, expected, results });
}

exchange('one command', 'IRrCoDoI----x', 'lOdspeo(Sl)-(g|)', {
  ...{ l: 'release', O: 'opened', d: 'deliver', s: 'started', p: 'print' },
  ...{ e: 'ended', o: 'output', S: 'ran 3', g: 'gone' },
});
exchange('a command waits for the prompt', 'rI-Rx', '---d|', { d: 'deliver' });
exchange("the shell's editor is hidden until it pauses", 'IHoRo', '----o', { o: 'output' });
exchange('between commands the writer is known, and the padding of a prompt is dropped', 'oIoPoLnoHoR', '--o-p--o-eo', {
  o: 'from others',
  p: 'from prompt',
  e: 'from editor',
});
exchange("what hooks print for a command is not the command's", 'RrCKoWo', '----o-p', { o: 'from others', p: 'print' });
exchange('the start is checked until the shell is ready', '250ms R', '100ms k 99ms k', { k: 'check-start' });
exchange('a line that was swallowed is repeated, ever less often', 'RI 4s R', '501ms a 999ms a 1999ms a', {
  a: 'rearm',
});
exchange('one that is put off has not run, and is not delivered again', 'RrIR', '-dn', {
  d: 'deliver',
  n: 'not run -',
});
exchange('one that is stopped before its turn is never delivered', 'IrsR', '--n', { d: 'deliver', n: 'not run -' });
exchange('a stop is held until the start', 'Rrs--CDR', '-----i', { i: 'SIGINT' });
exchange('a timeout counts from the start, and catches up first', 'Rt--C 9ms DR', '9ms c(ti)', {
  c: 'catch-up',
  t: 'timed-out',
  i: 'SIGINT',
});
exchange('an end that was waiting to be read is no timeout', 'RtC----DR', '-------e', { t: 'timed-out', e: 'ended' });
exchange('neither an idle shell nor a running command has a deadline', 'R 60s rC 60s x', '120003ms (S|)', {
  h: 'hang-up',
  S: 'ran 129 exited',
});
exchange('an exit before the start is seen', 'Rrx', '--(n|)', { n: 'not run 129 exited' });
exchange('the same, where output can be lost', 'Rrx', '--(S|)', { S: 'ran 129 exited' }, { isLossless: false });
exchange('a start that crosses the hang-up counts', 'RrcCx', '--h-(S|)', { h: 'hang-up', S: 'ran 129 exited' });

for (const [state, source, atMs, outcome] of [
  ['starting', 'rII', 20_001, 'not run - exited'],
  ['prompting', 'RIr 9s I', 20_002, 'not run - exited'],
  ['delivered', 'Rr', 20_002, 'not run - exited'],
  ['delivered', 'Rrs', 4503, 'not run - exited'],
  ['ending', 'RrCD', 20_004, 'ran 3 exited'],
  ['ending', 'RrCDs', 4505, 'ran 3 exited'],
  ['ending', 'RrCsD', 4505, 'ran 3 exited'],
]) {
  exchange(
    `the deadline of ${state}, after ${source}, and then that of the hang-up`,
    source,
    `${atMs}ms (kh) 4997ms (S|)`,
    {
      k: `stuck ${state}`,
      h: 'hang-up',
      S: outcome,
    },
  );
}
exchange('a command that will not stop costs the shell', 'RrCs 5s x', '4504ms h 499ms (S|)', {
  h: 'hang-up',
  S: 'ran 129 exited',
});
for (const [title, source, expected] of [
  ['a far shell is kept while old output still comes', 'RrCsf 5s f 3s x', '6506ms h 1499ms |'],
  ['but not if the link is known to be quick', 'RrCsAf 5s x', '4504ms h 501ms |'],
])
  exchange(title, source, expected, { h: 'hang-up' }, { isLossless: false });
edges('handshake', handshake({ patienceMs: 9, isLossless: true }), { input: values.o });

/** Plays the steps in virtual time. Returns what became of each request, once all deadlines have passed. */
function play(steps, options) {
  const requests = [];
  new TestScheduler(() => {}).run(() => {
    const inputs = new Subject();
    const effects = inputs.pipe(handshake(options)).subscribe(({ type }) => {
      if (type === 'deliver' || type === 'settled' || type === 'started') requests.at(-1)[type]++;
      if (type === 'timed-out') requests.at(-1).mustSettle = true;
    });
    let now = 0;
    for (const step of steps) {
      if (typeof step === 'number') now += step;
      else
        timer(now).subscribe(() => {
          const isPending = requests.at(-1)?.settled === 0;
          if (effects.closed || (step.type === 'run' && isPending)) return;
          if (step.type === 'run') requests.push({ deliver: 0, started: 0, settled: 0 });
          if (['stop', 'close', 'exit'].includes(step.type) && isPending) requests.at(-1).mustSettle = true;
          inputs.next(step);
        });
    }
    timer(now + 16_000).subscribe(() => effects.unsubscribe());
  });
  return requests;
}

test('handshake: in any order, a command that is told to stop settles exactly once, and none is delivered twice', (t) => {
  const often = [...'IIRRRRCCCDDrrrtssoH'].map((key) => values[key]);
  const step = fc.oneof(
    { weight: 40, arbitrary: fc.constantFrom(...often) },
    { weight: 8, arbitrary: fc.constantFrom(1, 6, 600, 4500, 4501) },
    fc.constantFrom(values.x, values.c, 30_000),
  );
  const options = fc.record({ patienceMs: fc.constantFrom(1000, 15_000, Infinity), isLossless: fc.boolean() });
  let stoppedWhileRunning = 0;
  holds(
    t,
    fc.property(fc.array(step, { maxLength: 40, size: 'max' }), options, (steps, settings) =>
      play(steps, settings).every(({ deliver, started, settled, mustSettle }) => {
        if (mustSettle && started) stoppedWhileRunning++;
        return deliver <= 1 && started <= deliver && (mustSettle ? settled === 1 : settled <= 1);
      }),
    ),
    1000,
  );
  t.true(stoppedWhileRunning > 50);
});
