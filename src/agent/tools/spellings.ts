// How clients and models spell arguments, beside the schema's way.
import { isListOfPairs, type JsonSchema } from './schemas.js';

/** Gemini CLI adds it to every tool, and passes it on. */
const CLIENTS_OWN = 'wait_for_previous';
const MAY_BE_EMPTY = ['command', 'stdin', 'text'];

/** Any other argument is left as it is, to be refused: an invented `workdir` must not be passed over. */
export function respell(input: unknown, { properties }: JsonSchema): unknown {
  if (input === undefined || input === null) return {};
  if (typeof input !== 'object' || Array.isArray(input)) return input;
  const entries = Object.entries(input).flatMap(([name, value]) => {
    if (!Object.hasOwn(properties, name)) return name === CLIENTS_OWN ? [] : [[name, value]];
    // A model with a strict schema must send every argument.
    if (value === null || (value === '' && !MAY_BE_EMPTY.includes(name))) return [];
    const meant = typeof value === 'string' && properties[name].type !== 'string' ? fromString(value) : value;
    // No command has the id 0. A model sends that where it must send a number.
    if (meant === null || (name === 'id' && meant === 0)) return [];
    return [[name, isListOfPairs(properties[name]) && Array.isArray(meant) ? fromList(name, meant) : meant]];
  });
  return Object.fromEntries(entries);
}

/** The schema asks for a list of NAME=value in place of an object. */
function fromList(name: string, list: unknown[]): object {
  const entries = list.map((entry, index) => {
    const parts = typeof entry === 'string' && /^([^=]+)=(.*)$/s.exec(entry);
    if (!parts) throw new RangeError(`Nothing was done. ${name}.${index}: Expected a string such as "NAME=value".`);
    return parts.slice(1);
  });
  return Object.fromEntries(entries);
}

function fromString(text: string): unknown {
  try {
    return JSON.parse(/^(True|False)$/.test(text) ? text.toLowerCase() : text);
  } catch {
    return text;
  }
}
