import { toGlobalPattern } from '../../../operators/text/pattern.js';

/** What is not a valid regular expression was meant as plain text. */
export function toPattern(source: string, ignoreCase = false): RegExp {
  const flags = ignoreCase ? 'im' : 'm';
  try {
    return new RegExp(source, flags);
  } catch {
    return new RegExp(toGlobalPattern(source), flags);
  }
}
