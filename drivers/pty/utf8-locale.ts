import { spawnSync } from 'node:child_process';
import type { Environment } from '../process/find-program.js';

const FALLBACK = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';
const LOCALE_VARIABLE = /^(LANG|LC_(?!TERMINAL)[A-Z]+)$/;
const NO_LANGUAGE = /^(C|POSIX)$/;

const verdicts = new Map<string, boolean>();

/**
 * The changes that give a program a UTF-8 locale that exists, in the user's language if there is one. What `env` sets
 * stands, but not a language that it has only copied from the host.
 */
export function utf8Locale(env: Environment = {}): Environment {
  const all = { ...process.env, ...env };
  const changes: Record<string, string> = {};
  if (!(all.LC_ALL || all.LC_CTYPE || all.LANG)) changes['LANG' in env ? 'LC_CTYPE' : 'LANG'] = FALLBACK;
  for (const [name, locale] of Object.entries(all)) {
    if (!locale || !LOCALE_VARIABLE.test(name) || locale !== process.env[name]) continue;
    // `LC_COLLATE=C` and its like spoil no text.
    if (NO_LANGUAGE.test(locale) && (name in env || !['LANG', 'LC_ALL', 'LC_CTYPE'].includes(name))) continue;
    const twin = locale.replace(/^([^.@]*)[^@]*(@euro)?/, '$1.UTF-8');
    changes[name] = [locale, twin].find((candidate) => isUsable(candidate, all.LOCPATH)) ?? FALLBACK;
  }
  return changes;
}

function isUsable(locale: string, LOCPATH: string | undefined): boolean {
  if (locale === FALLBACK) return true;
  const key = `${LOCPATH}/${locale}`;
  if (!verdicts.has(key)) {
    const { error, stdout } = spawnSync('/usr/bin/locale', ['charmap'], { env: { LOCPATH, LC_ALL: locale } });
    // musl has no such program, and takes any name.
    verdicts.set(key, /utf-?8/i.test(error ? locale : String(stdout)));
  }
  return verdicts.get(key) === true;
}
