import { jobNews } from '../../../operators/shell/job-news.js';
import { edges, marble } from '../../helpers/marbles.js';
import { observation } from '../../helpers/observations.js';

const look = (lines, fields) => ({ lines, openCount: 0, unfinished: '', ...fields });
const open = (...lines) => look(lines, { openCount: lines.length });
const probe = ({ inputs = 0, told, ...fields }) => {
  const seen = observation(fields);
  return look([], { told, observation: { ...seen, pause: { ...seen.pause, quietMs: 9000, inputs } } });
};
const show = ({ lineCount, lines, question }) => (question ? `asks ${question.certain}` : [lineCount, ...lines].join());
const check = (title, source, values, expected, results) =>
  marble(`jobNews: ${title}`, jobNews(), { source, values, expected, results, show });

const error = look(['Error: a']);
const reading = probe({ interest: 'reading' });

edges('jobNews', jobNews(), { input: error });
check('requests are only counted', 'a', { a: look(['GET /error.png 404', '0 errors']) }, 'a', { a: '2' });
check(
  'the first few errors leave room for a match',
  'a',
  { a: look(['Error: 1', 'Error: 2', 'Error: 3', 'Error: 4', 'built'], { notify: /built/ }) },
  'a',
  { a: '5,Error: 1,Error: 2,Error: 3,built' },
);
check(
  'a line that is redrawn, moves or becomes final is not new',
  'a 5s b 5s c',
  { a: open('Error: a'), b: open('up', 'Error: a'), c: look(['up', 'Error: a']) },
  'a 5s b',
  { a: '1,Error: a', b: '1' },
);
check(
  'a loop of one error is news once, and again after a pause',
  'a 1s a 1s a 2s a',
  { a: error },
  'a 1s b 1s b 2s a',
  {
    a: '1,Error: a',
    b: '1',
  },
);
check(
  'an unfinished line counts once it stands still',
  'abb 5s c',
  { a: look([], { unfinished: 'Error:' }), b: look([], { unfinished: 'Error: a' }), c: error },
  '--a',
  { a: '1,Error: a' },
);
check('what a reply has given is no news', 'a', { a: { ...error, told: 'text' } }, '');
check(
  'a question comes once, and the next after input',
  'aaabbb',
  { a: reading, b: probe({ interest: 'reading', inputs: 1 }) },
  '-a--a',
  { a: 'asks true' },
);
check(
  'a question that a wait has told',
  'abb',
  { a: probe({ interest: 'reading', told: 'question' }), b: reading },
  '',
);
check('a server that listens for keys asks nothing', 'aaa', { a: probe({}) }, '');
check('a listener at a prompt is a guess', 'aaabb', { a: probe({ suggestsPrompt: true }), b: reading }, '-a--b', {
  a: 'asks false',
  b: 'asks true',
});
