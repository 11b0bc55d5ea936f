// An agent with a shell, on the `ai` package. Import `runAgent`, and give it the model of any provider.
import { generateText, jsonSchema, stepCountIs, tool } from 'ai';
import { createTools } from 'ptyrx/tools';

/** `options` are those of `createTools`, such as `cwd`, `via` and `approve`. */
export async function runAgent(model, prompt, options) {
  const set = createTools(options);
  const tools = set.tools.map(({ name, description, inputSchema, call }) => [
    name,
    tool({
      description,
      inputSchema: jsonSchema(inputSchema),
      // A refusal is text too, from which the model learns what to do instead.
      execute: async (input, { abortSignal }) => (await call(input, { signal: abortSignal })).text,
    }),
  ]);
  try {
    const { text } = await generateText({ model, prompt, tools: Object.fromEntries(tools), stopWhen: stepCountIs(30) });
    return text;
  } finally {
    await set.close();
  }
}
