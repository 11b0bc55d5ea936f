import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import test from 'ava';
import { MAX_MESSAGE_BYTES, stdioTransport } from '../../../../src/agent/mcp/stdio-transport.js';
import { bytes, split } from '../../../helpers/streams.js';

const method = 'ping';
const params = { text: 'x'.repeat(MAX_MESSAGE_BYTES), id: 9 };

async function send(...messages) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const transport = stdioTransport(input, output);
  const received = new Promise((resolve) => {
    transport.onmessage = resolve;
  });
  await transport.start();
  for (const chunk of split(bytes(messages.map((message) => `${JSON.stringify(message)}\n`).join('')), [65_536]))
    input.write(chunk);
  return { received, output };
}

for (const [name, message, id] of [
  ['its id first', { jsonrpc: '2.0', id: 'a"b', method, params }, 'a"b'],
  ['its id last', { method, params, id: 7, jsonrpc: '2.0' }, 7],
  ['no id of its own', { jsonrpc: '2.0', method, params }, undefined],
]) {
  test(`an oversized message with ${name} gets an error, and the next is read`, async (t) => {
    const { received, output } = await send(message, { jsonrpc: '2.0', id: 8, method });
    const [reply] = await once(output, 'data');
    t.like(JSON.parse(reply), { id, error: { code: -32600 } });
    t.like(await received, { id: 8 });
  });
}

test('a message at the limit is read', async (t) => {
  const message = { jsonrpc: '2.0', id: 1, method, params: { text: '' } };
  message.params.text = 'x'.repeat(MAX_MESSAGE_BYTES - JSON.stringify(message).length - 1);
  const { received } = await send(message, { jsonrpc: '2.0', id: 2, method });
  t.is((await received).id, 1);
});
