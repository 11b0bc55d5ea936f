const RUNNER_FRAME = /node_modules[\\/](?:expect|chai|vitest|@vitest|playwright|playwright-core)[\\/]/;

/** The stack of the line that called `expect`. Call it before the matcher's first `await`. */
export function assertionOrigin(): Error {
  const origin = new Error();
  const [heading, ...frames] = (origin.stack ?? '').split('\n');
  const entered = frames.findIndex((frame) => RUNNER_FRAME.test(frame));
  const left = frames.findIndex((frame, index) => index > entered && !RUNNER_FRAME.test(frame));
  origin.stack = [heading, ...frames.slice(Math.max(0, left))].join('\n');
  return origin;
}
