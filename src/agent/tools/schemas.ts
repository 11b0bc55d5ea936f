// The forms in which a tool's arguments are described to a model.
import { z } from 'zod';

export interface JsonSchema {
  readonly type: 'object';
  readonly properties: Readonly<Record<string, { readonly type?: string; readonly description?: string }>>;
  readonly required?: string[];
  readonly [keyword: string]: unknown;
}

const PAIRS = 'Each is NAME=value.';

/**
 * Leaves out what costs tokens and says nothing. An object with free names becomes a list, since the converters of
 * Anthropic and Google would leave it no name at all, and OpenAI's refuses it.
 */
export function toJsonSchema(parser: z.ZodObject): JsonSchema {
  const text = JSON.stringify(z.toJSONSchema(parser, { io: 'input' }), (key, value) => {
    if (key === '$schema' || Math.abs(value) === Number.MAX_SAFE_INTEGER) return undefined;
    // An empty string counts as left out.
    if (key === 'minLength' && value === 1) return undefined;
    if (!value?.propertyNames) return value;
    return { description: `${value.description} ${PAIRS}`, type: 'array', items: { type: 'string' } };
  });
  return JSON.parse(text);
}

export function isListOfPairs({ description = '' }: JsonSchema['properties'][string]): boolean {
  return description.endsWith(PAIRS);
}

/** A copy for OpenAI's strict mode, in which a model sends every argument, and null for one that it leaves out. */
export function strictSchema(schema: JsonSchema): JsonSchema {
  return JSON.parse(JSON.stringify(schema), (_, value) => {
    if (value?.type !== 'object') return value;
    const { properties, required = [] } = value as JsonSchema;
    const entries = Object.entries(properties).map(([name, one]) => [
      name,
      required.includes(name) ? one : orNull(one),
    ]);
    return { ...value, properties: Object.fromEntries(entries), required: Object.keys(properties) };
  });
}

/** Strict mode has no `default`, so the description tells one that is not false or empty. */
function orNull({ description = '', default: usual, ...rest }: Record<string, unknown>): object {
  const told = usual && String(usual) ? `${description} Default: ${usual}.`.trim() : description;
  const nullable =
    rest.type && !rest.enum ? { ...rest, type: [rest.type, 'null'] } : { anyOf: [rest, { type: 'null' }] };
  return { description: told, ...nullable };
}
