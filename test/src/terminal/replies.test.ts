import test from 'ava';
import { Terminal } from 'ptyrx';

async function bash(t, script) {
  const terminal = await Terminal.launch('bash', ['-c', script], { timeoutMs: 20_000 });
  t.teardown(() => terminal.close());
  await terminal.waitForText('ready');
  return terminal;
}

test('a reply goes ahead of keys that are still held', async (t) => {
  const terminal = await bash(
    t,
    String.raw`stty -echo -icanon; echo ready
      for _ in 1 2 3 4 5; do read -rn1 key; printf '\e[5n'; read -rd n reply; seen+=$key$(printf %s "$reply" | tr -d '\033'); done
      echo "got $seen."`,
  );
  await terminal.type('abcde');
  t.is((await terminal.waitForText(/got .*\./)).text, 'got a[0b[0c[0d[0e[0.');
});

test('a reply does not split a paste that is partly written', async (t) => {
  const terminal = await bash(
    t,
    String.raw`stty -echo -icanon; echo ready; read -rn1; printf '\e[5n'; echo "got $(head -c 200003 | tr -s x | tr -d '\033')."`,
  );
  await terminal.paste('x'.repeat(200_000));
  t.is((await terminal.waitForText(/got .*\./)).text, 'got x[0n.');
});
