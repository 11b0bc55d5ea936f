import { readiness } from '../../../operators/shell/readiness.js';
import { edges, marble } from '../../helpers/marbles.js';
import { observation } from '../../helpers/observations.js';

function glance({ row = '$ ', quietMs = 0, ...fields }) {
  const seen = observation({ suggestsPrompt: true, ...fields });
  return { ...seen, row, pause: { ...seen.pause, quietMs, isGuessed: true } };
}

for (const [title, fields, verdict] of [
  ['a blocked read', { interest: 'reading' }, 'ready'],
  ['a busy program', { interest: 'none', quietMs: 9000 }, undefined],
  ['a listener that has just printed', { quietMs: 249 }, undefined],
  ['a quiet listener, though a wait has guessed at it before', { quietMs: 250 }, 'ready'],
  [
    'an unseen program at the start of a line',
    { interest: 'unknown', suggestsPrompt: false, quietMs: 2999 },
    undefined,
  ],
  ['the same, after a long quiet', { interest: 'unknown', suggestsPrompt: false, quietMs: 3000 }, 'ready'],
  ['keys on their way', { interest: 'unknown', isTyping: true, quietMs: 3000 }, undefined],
  ['a read without echo', { interest: 'reading', hidesInput: true }, 'password'],
  ['sudo, which has just had its password', { interest: 'unknown', hidesInput: true }, undefined],
  ['sudo, which waits for it', { interest: 'unknown', hidesInput: true, quietMs: 250 }, 'password'],
  ['the alternate screen', { interest: 'reading', isFullscreen: true }, 'fullscreen'],
  ['a question behind ssh', { quietMs: 250, row: 'Mot de passe :' }, 'password'],
  ['a prompt that draws stars', { interest: 'reading', row: '? Passphrase ›' }, 'password'],
  ['a question whose echo is seen to be on', { interest: 'reading', row: 'Name:' }, 'ready'],
  ['a folder that is named like a password', { quietMs: 250, row: 'me@host:~/passwords$' }, 'ready'],
]) {
  marble(`readiness: ${title}`, readiness(), {
    source: 'ab|',
    values: { a: glance({ ...fields, quietMs: 0 }), b: glance(fields) },
    expected: verdict ? '-v|' : '--|',
    results: { v: verdict },
  });
}
edges('readiness', readiness(), { input: glance({}), emitsAtOnce: false });
