import { keyTurns } from '../../../operators/time/key-turns.js';
import { cancelsTimer, edges, marble } from '../../helpers/marbles.js';

const screen = (marks) => new Map(Object.entries(marks));
const turns = (title, source, expected, screens) =>
  marble(`keyTurns: ${title}`, keyTurns(100), {
    source,
    expected,
    results: { x: undefined },
    values: Object.fromEntries(Object.entries(screens).map(([name, marks]) => [name, screen(marks)])),
  });
const MENU = { a: { row: '1' }, b: { row: '2' }, c: { row: '3' }, z: {} };

turns('each key waits for the effect of the last', 'a 999ms b 999ms c', '100ms x 1299ms x 629ms x', MENU);
turns('a blank screen gets no key', 'z 999ms a', '1100ms x', MENU);
turns('clearing and drawing the same again is no effect', 'a 199ms z 99ms a', '100ms x', MENU);
turns('the rest follows how long a redraw takes', 'a 199ms b 49ms c 749ms a', '100ms x 549ms x 479ms x', MENU);
turns('a clock is no effect', 'a 9ms b 9ms c 9ms d 169ms e 99ms f', '100ms x 599ms x', {
  ...Object.fromEntries([...'abcde'].map((clock) => [clock, { row: '1', clock }])),
  f: { row: '2', clock: 'e' },
});
turns('blinking is no effect', 'b 9ms a 9ms b 9ms a 169ms b', '100ms x', { a: MENU.a, b: { row: '1', dot: '*' } });
edges('keyTurns', keyTurns(100), { input: screen(MENU.a), emitsAtOnce: false });
cancelsTimer('keyTurns: unsubscribing cancels the rest', keyTurns(100), screen(MENU.a));
