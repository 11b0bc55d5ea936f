import test from 'ava';
import { MASK } from '../../../../operators/text/scrub-text.js';
import { Secrets } from '../../../../src/screen/secrets/secrets.js';

test('a secret that starts with another is masked to its end', (t) => {
  const secrets = new Secrets();
  for (const [step, text] of ['hunter', 'hunter-and-more'].entries()) {
    secrets.declare(step, 'test');
    secrets.noteInput(step, `${text}\r`, undefined);
  }
  t.is(secrets.scrubDeclared('got hunter-and-more'), `got ${MASK}`);
  t.is(secrets.censor().scrub('got hunter-and-more'), `got ${MASK}`);
});
