// A copy of an example test imports this, to run each of its tests once for each step at which the program can crash.
import { appendFileSync } from 'node:fs';
import { Terminal } from 'ptyrx';

const note = (line) => appendFileSync(process.env.CRASH_LOG, `${line}\n`);
let running;

const { launch } = Terminal;
Terminal.launch = async (...args) => {
  const terminal = await launch.apply(Terminal, args);
  running.terminal = terminal;
  await reach('launch');
  return terminal;
};

/** Kills the program if this is the step of the running case. */
export async function reach(step) {
  if (step !== running.step) return;
  const { terminal, title } = running;
  try {
    // With `terminal.kill()` the signal would be one that the test has sent.
    process.kill(terminal.pid, 'SIGSEGV');
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
  const { exitCode, signal } = await terminal.exited;
  note(`${exitCode === 0 && !signal ? 'ended' : 'killed'} ${title}`);
}

/** Declares a case for each step of a test. `adapt` gives its body the signature that the runner needs. */
export function atEachStep(declare, adapt) {
  return (name, ...rest) => {
    const body = rest.pop();
    const lines = [...body.toString().matchAll(/["'](line \d+)["']/g)].map(([, line]) => line);
    for (const step of ['launch', ...lines]) {
      const title = `<${name}, at ${step}>`;
      const run = (context) => {
        running = { step, title };
        return body(context);
      };
      declare(title, ...rest, adapt(run));
    }
  };
}
