import test from 'ava';
import fc from 'fast-check';
import { knownSecrets, secretHider } from '../../../operators/text/known-secrets.js';

const KEY = 'made-up-Q7xK2mV9pL4nR8sT1wY6zB3c';
const hider = (env) => secretHider(knownSecrets(env));
const isSecret = (name, value) => knownSecrets({ [name]: value }).length > 0;

test('the name of a variable says whether it is a secret', (t) => {
  const secret = `ANTHROPIC_API_KEY GITHUB_TOKEN AWS_SECRET_ACCESS_KEY PGPASSWORD NPM_CONFIG__AUTH npm_config__authToken
    MYSQL_PWD SSHPASS GH_PAT SECRET_KEY_BASE API_KEY_2 SLACK_WEBHOOK_URL`;
  const harmless = 'TOKENIZERS_PARALLELISM PWD OLDPWD PATH GIT_AUTHOR_NAME KEYBOARD SECRET_NAME OAUTH_TOKEN_URL';
  for (const name of secret.split(/\s+/)) t.true(isSecret(name, KEY), name);
  for (const name of harmless.split(' ')) t.false(isSecret(name, KEY), name);
});

test('short values, words, numbers and paths are no secrets', (t) => {
  const paths = ['/tmp/ssh-Xk3aB9qZ1x/agent.12', '~/.ssh/id', 'keys/server.pem', '/Users/Ann/Library/Keys'];
  for (const value of [undefined, '', 'a1B2', 'postgres', 'change-me', '12800000', ...paths])
    t.false(isSecret('API_KEY', value), value);
  for (const value of ['hunter2!', 'correct horse battery', '/k3Jd8sLq0Zx7Vb2Nm5+Tg1Yh4Uj6Ik9Ol/PaQwE'])
    t.true(isSecret('API_KEY', value), value);
});

test('a secret gives way to its name, and only the password of a URL does', (t) => {
  const hide = hider({ A_KEY: KEY, B_KEY: `${KEY}-more`, DATABASE_URL: 'postgres://ann:pa55w0rd!@db/app' });
  t.is(hide(`${KEY}-more ${KEY}`), '[secret B_KEY] [secret A_KEY]');
  t.is(hide('postgres://ann:pa55w0rd!@db/app'), 'postgres://ann:[secret DATABASE_URL]@db/app');
  t.is(hide(`made-up-... ${KEY.slice(0, 17)}`), 'made-up-... [secret A_KEY]');
});

test('the lines of a key are hidden together or alone, but not the frame of another key', (t) => {
  const begin = '-----BEGIN EXAMPLE KEY-----';
  const hide = hider({ DEPLOY_KEY: `${begin}\n${KEY}\nQQ==\n` });
  t.is(hide(`${begin}\n${KEY}\nQQ==\nnext`), '[secret DEPLOY_KEY]\n\n\nnext');
  t.is(hide(`2: ${KEY}`), '2: [secret DEPLOY_KEY]');
  t.is(hide(`${begin}\nother`), `${begin}\nother`);
});

test('a secret is hidden wherever the rows end, and the text keeps its lines', (t) => {
  const hide = hider({ A_KEY: KEY });
  const property = fc.property(fc.integer({ min: 1, max: 50 }), fc.nat(50), (cols, indent) => {
    const rows = `${'.'.repeat(indent)}${KEY}.`.match(new RegExp(`.{1,${cols}}`, 'g'));
    const hidden = hide(rows.join('\n')).split('\n');
    return hidden.length === rows.length && hidden.join('') === `${'.'.repeat(indent)}[secret A_KEY].`;
  });
  t.notThrows(() => fc.assert(property, { seed: 1 }));
});
