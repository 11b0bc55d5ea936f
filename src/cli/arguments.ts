import type { Size } from '../../drivers/size.js';
import type { ShellOptions } from '../shell/options.js';

export interface ShellFlags extends Pick<ShellOptions, 'shell' | 'rc' | 'login' | 'cwd' | 'inheritEnv'> {
  readonly via?: readonly string[];
  readonly size?: Size;
}

export function toShellOptions({
  shell,
  rc,
  login,
  cwd,
  via,
  inheritEnv,
  size,
}: ShellFlags): ShellOptions & ShellFlags {
  return { shell, rc, login, cwd, via, inheritEnv, ...size };
}

export function parseCount(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new RangeError('It must be a whole number, 1 or more.');
}

export function parseInteger(text: string): number {
  if (/^-?\d+$/.test(text)) return Number(text);
  throw new RangeError('It must be a whole number.');
}

export function addVariable(text: string, earlier: object | undefined): object {
  const equals = text.indexOf('=');
  if (equals < 1) throw new RangeError('It must be NAME=VALUE.');
  return { ...earlier, [text.slice(0, equals)]: text.slice(equals + 1) };
}

export function parseDecimal(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  throw new RangeError('It must be a number, 0 or more, such as 12.5.');
}

export function parsePositive(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new RangeError('It must be a number above 0, such as 1.5.');
}

/** For a flag that can be repeated. */
export function addWords(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...parseWords(text)];
}

/** Splits at spaces outside quotes, and expands nothing. A JSON array of strings is taken as it is. */
export function parseWords(text: string): string[] {
  if (/^\s*\[\s*"/.test(text)) return (JSON.parse(text) as unknown[]).map(String);
  const quoted = /'([^']*)'|"([^"]*)"/g;
  if (/['"]/.test(text.replace(quoted, ''))) throw new RangeError('A quote is not closed.');
  const words = text.match(/(?:'[^']*'|"[^"]*"|[^\s'"])+/g) ?? [];
  return words.map((word) => word.replace(quoted, '$1$2'));
}
