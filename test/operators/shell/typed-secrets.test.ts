import { typedSecrets } from '../../../operators/shell/typed-secrets.js';
import { edges, marble } from '../../helpers/marbles.js';

const input = (step, keys, shown = '') => ({ type: 'input', step, keys, shown: () => shown });
const output = (printed, shown = printed) => ({ type: 'output', printed: () => printed, shown: () => shown });
const declared = (step) => ({ type: 'declared', step });

/** `a` to `e` are the events in order. `s` is the verdict `secret`, and `n` says that the line is no secret. */
function judges(title, events, expected, secret = '1: hunter2') {
  const names = [...'abcde'.slice(0, events.length)];
  marble(`typedSecrets: ${title}`, typedSecrets(), {
    source: `${names.join('-')}-|`,
    values: Object.fromEntries(names.map((name, at) => [name, events[at]])),
    expected,
    results: { s: secret, n: ': ' },
    show: ({ steps, texts }) => `${steps}: ${texts}`,
  });
}

judges('a line that is not printed back is one', [input(1, 'hunter2\r'), output('*******')], 's---|');
judges('a line that is printed back is none', [input(1, 'hunter2\r'), output('hunter2')], 's-n-|');
judges('three characters are too few, however many units they take', [input(1, '😀😀😀\r')], '--|');
judges('a command may lead the text', [input(1, 'ohello there'), output('hello there')], 's-n-|', '1: ohello there');
judges('four are enough', [input(1, '1234\r')], 's-|', '1: 1234');
judges('a line that is never ended is one', [input(1, 'hunter2'), output('')], 's---|');
judges('Enter may be a step of its own', [input(1, 'hunter2'), input(2, '\r')], 's-s-|');
judges('Tab ends a field of a form', [input(1, 'hunter2\t')], 's-|');
judges('an arrow key ends the line', [input(1, 'hunter2\x1b[A\r')], 's-|');
judges('Backspace takes a character off', [input(1, 'hunter23\x7f\r')], 's-|');
judges('it may be typed in pieces', [input(1, 'hun'), input(2, 'ter\r')], '--s-|', '1,2: hunter');
judges('output after the next input is too late', [input(1, 'hunter2\r'), input(2, 'x'), output('hunter2')], 's-----|');
judges(
  'the output counts, although no screen has shown it',
  [input(1, 'hunter2\r'), output('hun', ''), output('ter2', '')],
  's---n-|',
);
judges(
  'the screen counts, although it was drawn between other text',
  [input(1, 'hunter2\r'), output('h 1 u 2 n 3 t 4 e 5 r 6 2 7', 'hunter2')],
  's-n-|',
);
judges(
  'a redraw of what stood there before is no echo',
  [input(1, 'hunter2\r', 'user hunter2'), output('user hunter2')],
  's---|',
);
judges(
  'one more of what stood there is an echo',
  [input(1, 'hunter2\r', 'hunter2'), output('hunter2', 'hunter2 hunter2')],
  's-n-|',
);
judges(
  'a declared one needs no Enter, and stays one when printed',
  [declared(1), input(1, 'hunter2'), output('hunter2')],
  '--s---|',
);
judges(
  'a prompt that comes after the keys still declares them',
  [input(1, 'hunter2\r'), declared(1), output('hunter2')],
  's-----|',
);
edges('typedSecrets', typedSecrets(), { input: input(1, 'hunter2\r') });
