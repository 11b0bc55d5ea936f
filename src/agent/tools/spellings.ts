// How clients and models spell arguments, beside the schema's way.

export interface JsonSchema {
  readonly type: 'object';
  readonly properties: Readonly<Record<string, { readonly type?: string }>>;
  readonly required?: string[];
  readonly [keyword: string]: unknown;
}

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
    return [[name, typeof value === 'string' && properties[name].type !== 'string' ? fromString(value) : value]];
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
