import test from 'ava';
import { toStrictJsonSchema } from 'openai/lib/transform';
import { openTools } from '../../../helpers/tools.js';

test("OpenAI's converter takes each strict schema as it is, and calls in that form work", async (t) => {
  const { set } = openTools(t, { strict: true });
  const { tools } = set.scope('inner');
  for (const { name, inputSchema } of [...set.tools, ...tools])
    t.deepEqual(toStrictJsonSchema(inputSchema), inputSchema, name);
  const definitions = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  t.true(JSON.stringify(definitions).length < 11_000);
  const call = async (name, input) => {
    const tool = tools.find((one) => one.name === name);
    const nulls = Object.fromEntries(tool.inputSchema.required.map((key) => [key, null]));
    return (await tool.call({ ...nulls, ...input })).structured;
  };
  t.like(await call('run', { command: 'echo "$A"', env: ['A=b=c\nd'] }), { text: 'b=c\nd\n' });
  t.like(await call('wait'), { exitCode: 0 });
  t.like(await call('read_output'), { text: 'b=c\nd\n' });
  t.throws(() => openTools(t, { strict: 'yes' }), { instanceOf: TypeError });
});

test('no argument is an object with free names, which converters empty, and env takes both forms', async (t) => {
  const { set, call } = openTools(t);
  JSON.stringify(set.tools, (key, value) => {
    if (value?.type === 'object') t.true('properties' in value && value.additionalProperties === false, key);
    return value;
  });
  for (const env of [['A=1', 'B='], '["A=1","B="]', { A: '1', B: '' }])
    t.like(await call('run', { command: 'printenv A B', env }), { text: '1\n\n' });
  t.regex((await call('run', { command: 'true', env: ['A=1', 'B'] })).error, /env\.1: .*NAME=value/);
  for (const name of ['wait', 'read_output', 'screen']) t.false((await call(name, { id: 0 })).isError, name);
});
