import { closest } from 'fastest-levenshtein';
import { attempt } from '../../drivers/attempt.js';
import { loadPackage } from '../../drivers/lazy.js';
import type { Theme } from '../../operators/model/theme.js';
import type { Settings } from './tape.js';

type Colors = Readonly<Record<string, string | undefined>>;

const PACKAGE = '@electerm/electerm-themes';
const HUES = ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'];
const INDEXED = [...HUES, ...HUES.map((hue) => `bright${hue}`)];

/** The colours of a tape's terminal. Throws a `RangeError` for a theme that cannot be had. */
export function themeOf({ theme }: Pick<Settings, 'theme'>): Theme {
  const given = typeof theme === 'string' ? namedTheme(theme) : theme;
  const colors: Colors = Object.fromEntries(Object.entries(given).map(([key, color]) => [key.toLowerCase(), color]));
  const colorOf = (key: string): string | undefined => (colors[key] ? sixDigits(colors[key], key) : undefined);
  const foreground = colorOf('foreground') ?? '#dddddd';
  return {
    foreground,
    background: colorOf('background') ?? '#171717',
    cursor: colorOf('cursor') ?? foreground,
    indexed: INDEXED.map(colorOf) as string[],
  };
}

/** `#rrggbb` for any of CSS's hexadecimal colours. Opacity is left out. */
function sixDigits(color: string, name: string): string {
  const digits = /^#?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(color)?.[1];
  if (!digits)
    throw new RangeError(`The theme's ${name} must be a colour such as "#1a2b3c", but is ${JSON.stringify(color)}.`);
  return `#${(digits.length < 6 ? digits.replace(/./g, '$&$&') : digits).slice(0, 6).toLowerCase()}`;
}

function namedTheme(name: string): Colors {
  if (name === '') return {};
  const texts = attempt(() => loadPackage(PACKAGE) as string[]);
  if (!texts)
    throw new RangeError(
      `Named themes need an optional package. Run \`npm install ${PACKAGE}@1.0.2\`. Add -g if ptyrx is installed globally.`,
    );
  const themes = new Map(texts.map((text) => [/^themeName=(.*)/m.exec(text)?.[1] ?? '', text]));
  const names = [...themes.keys()];
  // The package spells some names otherwise than VHS, such as catppuccin-mocha for Catppuccin Mocha.
  const plain = (spelling: string): string => spelling.toLowerCase().replace(/[^a-z\d+]/g, '');
  const plainNames = names.map(plain);
  const nearest = names[plainNames.indexOf(closest(plain(name), plainNames))];
  if (plain(nearest) !== plain(name))
    throw new RangeError(`There is no theme "${name}". Did you mean "${nearest}"? You can also give colours as JSON.`);
  const lines = (themes.get(nearest) as string).matchAll(/^terminal:(\w+)=(.*)/gm);
  return Object.fromEntries([...lines].map(([, key, color]) => [key, color]));
}
