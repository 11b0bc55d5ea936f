import test from 'ava';
import { stage } from 'ptyrx';
import { Subject } from 'rxjs';
import { edges, marble } from '../helpers/marbles.js';
import { collect } from '../helpers/streams.js';

const counted = stage((emit) => {
  let count = 0;
  return { push: (value) => emit(`${value}${++count}`), end: () => emit('end') };
});

marble('stage: state and end', counted, {
  source: '-a-b-|',
  values: { a: 'a', b: 'b' },
  raw: true,
  expected: '-x-y-(z|)',
  results: { x: 'a1', y: 'b2', z: 'end' },
});
edges('stage', counted, { input: 'a', atEnd: 'end' });

test('stage: each subscription has its own state', (t) => {
  t.deepEqual(
    [collect([1], counted), collect([1], counted)],
    [
      ['11', 'end'],
      ['11', 'end'],
    ],
  );
});

test('stage: a throw goes to the error channel, and frees what was allocated', (t) => {
  let freed = 0;
  const failing = stage((_, lifetime) => {
    lifetime.add(() => freed++);
    throw new Error('in set-up');
  });
  t.throws(() => collect([1], failing), { message: 'in set-up' });
  t.throws(
    () =>
      collect(
        [1],
        stage(() => ({ push: () => JSON.parse('') })),
      ),
    { instanceOf: SyntaxError },
  );
  t.is(freed, 1);
});

test('stage: a value that is fed back waits its turn', (t) => {
  const input = new Subject();
  const seen = [];
  const twice = stage((emit) => ({
    push(value) {
      emit(`${value} first`);
      emit(`${value} second`);
    },
  }));
  input.pipe(twice).subscribe((value) => {
    if (seen.push(value) === 1) input.next('b');
  });
  input.next('a');
  t.deepEqual(seen, ['a first', 'a second', 'b first', 'b second']);
});

test('stage: a value that was fed back is dropped once the subscriber has left', (t) => {
  const input = new Subject();
  const pushed = [];
  const noting = stage((emit) => ({ push: (value) => emit(pushed.push(value)) }));
  const subscription = input.pipe(noting).subscribe(() => {
    input.next('b');
    subscription.unsubscribe();
  });
  input.next('a');
  t.deepEqual(pushed, ['a']);
});
