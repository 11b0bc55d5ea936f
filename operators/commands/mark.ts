import { unquoteWord } from './shell-word.js';

/** A shell's note in its output. `family` is the number of the OSC that carried it. */
export type Mark = { readonly family: number } & (
  | { readonly kind: 'prompt' | 'other' }
  | { readonly kind: 'command-line'; readonly commandLine: string }
  | { readonly kind: 'start'; readonly commandLine: string | undefined }
  | { readonly kind: 'end'; readonly exitCode: number | undefined }
  | { readonly kind: 'cwd'; readonly cwd: string }
  | { readonly kind: 'property'; readonly key: string; readonly value: string }
);

/** How the content of an OSC must start to be a mark. With a nonce, only the first counts. */
export const MARK_PREFIXES: readonly string[] = ['633;', '133;', '7;', '1337;CurrentDir='];

/** Reads the content of an OSC, given as one character per byte. With a nonce, one that lacks it is no mark. */
export function parseMark(content: string, nonce: string | undefined): Mark | undefined {
  const [number, kind, ...fields] = content.split(';');
  const family = Number(number);
  const rest = content.slice(number.length + 1);
  if (nonce !== undefined) {
    const at = fields.lastIndexOf(nonce);
    return at < 0 ? undefined : parse633(kind, fields.slice(0, at));
  }
  if (family === 633) return parse633(kind, fields);
  if (family === 133) return parse133(kind, fields);
  if (family === 1337) return { family, kind: 'cwd', cwd: utf8(rest.slice('CurrentDir='.length)) };
  const url = /^(file|kitty-shell-cwd):\/\/[^/]*(\/.*)$/s.exec(rest);
  if (!url) return { family, kind: 'other' };
  return { family, kind: 'cwd', cwd: url[1] === 'file' ? decodePercents(url[2]) : utf8(url[2]) };
}

function parse633(kind: string, [first = '']: readonly string[]): Mark {
  const family = 633;
  if (kind === 'A') return { family, kind: 'prompt' };
  if (kind === 'C') return { family, kind: 'start', commandLine: undefined };
  if (kind === 'D') return { family, kind: 'end', exitCode: parseExitCode(first) };
  if (kind === 'E') return { family, kind: 'command-line', commandLine: decodeBackslashes(first) };
  const equals = first.indexOf('=');
  if (kind !== 'P' || equals < 0) return { family, kind: 'other' };
  const key = first.slice(0, equals);
  const value = decodeBackslashes(first.slice(equals + 1));
  return key === 'Cwd' ? { family, kind: 'cwd', cwd: value } : { family, kind: 'property', key, value };
}

function parse133(kind: string, fields: readonly string[]): Mark {
  const family = 133;
  if (kind === 'A' || kind === 'P') return { family, kind: fields.includes('k=s') ? 'other' : 'prompt' };
  if (kind === 'D') return { family, kind: 'end', exitCode: parseExitCode(fields[0] ?? '') };
  if (kind !== 'C') return { family, kind: 'other' };
  const options = `;${fields.join(';')}`;
  // `cmdline` can hold semicolons, so it takes all the rest. kitty quotes it for the shell.
  const [, encoded, plain] = /;cmdline_url=([^;]*)|;cmdline=(.*)/s.exec(options) ?? [];
  return {
    family,
    kind: 'start',
    commandLine: encoded === undefined ? plain && utf8(unquoteWord(plain)) : decodePercents(encoded),
  };
}

function parseExitCode(field: string): number | undefined {
  return /^-?\d+$/.test(field) ? Number(field) : undefined;
}

function decodeBackslashes(field: string): string {
  return utf8(field.replace(/\\(?:\\|x([0-9a-fA-F]{2}))/g, (_, hex?: string) => (hex ? byteOf(hex) : '\\')));
}

function decodePercents(field: string): string {
  return utf8(field.replace(/%([0-9a-fA-F]{2})/g, (_, hex: string) => byteOf(hex)));
}

function byteOf(hex: string): string {
  return String.fromCharCode(Number.parseInt(hex, 16));
}

function utf8(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString();
}
