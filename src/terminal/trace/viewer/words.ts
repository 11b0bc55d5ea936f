import { failedStep, type Step, trace } from './data.js';

export function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(2)} s`;
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}

export function placeOf({ source }: Step): string {
  return source ? `${source.file}:${source.line}` : '';
}

export function lengthOf({ kind, startMs, endMs }: Step): string {
  if (kind === 'end') return '';
  if (endMs === undefined) return 'unfinished';
  return endMs - startMs < 1000 ? `${Math.round(endMs - startMs)} ms` : seconds(endMs - startMs);
}

/** A step that failed and did not end the test was caught by it. */
export function outcomeOf(step: Step): 'failed' | 'caught' | '' {
  if (step.failure === undefined) return '';
  return step === failedStep ? 'failed' : 'caught';
}

/** Only a runner knows whether the test failed. Without one, a step's error may have been caught. */
export function verdict(): string {
  if (!failedStep) return 'Trace';
  return trace.test === undefined && failedStep !== trace.steps.at(-2) ? 'A step failed' : 'Failed';
}
