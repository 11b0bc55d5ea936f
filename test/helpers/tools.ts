import { createTools } from '../../src/agent/tools/index.js';
import { scratchFolder } from './system.js';

/** `call` gives the structured reply, with `isError` and the reply's text as `said`. */
export function openTools(t, options = {}) {
  const cwd = scratchFolder(t);
  const set = createTools({ shell: 'bash', cwd, ...options, env: { HOME: cwd, XDG_STATE_HOME: cwd, ...options.env } });
  t.teardown(() => set.close());
  const call = async (name, input, more) => {
    const { text, structured, isError } = await set.tools.find((tool) => tool.name === name).call(input, more);
    return { ...structured, said: text, isError, size: Math.max(text.length, JSON.stringify(structured).length) };
  };
  return { set, call, cwd };
}
