import { types } from 'node:util';
import type { Region } from '../../operators/screen/geometry.js';
import type { Screen } from '../../operators/screen/screen.js';
import { clip, type Strip } from '../../operators/screen/strip.js';
import { checkRegion, checkTarget } from './locators/query.js';
import { type Scope, textsIn } from './locators/texts.js';

/** What a mask needs of a locator. */
export interface MaskLocator {
  /** @internal */
  placesOn(screen: Screen, reveals: boolean): Scope[] | undefined;
  matchesOn(screen: Screen): unknown;
}

/** What changes from run to run, such as a clock. */
export type Mask = readonly (string | RegExp | Region | MaskLocator)[];

export interface MaskOptions {
  /** Each cell of these texts, patterns, locators and regions becomes `▒`, so the layout stays. */
  readonly mask?: Mask;
}

/** Patterns are matched within `scope`, which is the whole screen by default. */
export function masked(screen: Screen, mask: Mask | undefined, scope?: Scope): Screen {
  if (mask === undefined) return screen;
  const stripsOf = (part: Mask[number]): readonly Strip[] => {
    if (typeof part === 'string' || types.isRegExp(part)) {
      checkTarget(part);
      return textsIn(scope ?? { strips: screen.strips() }, part, {}).flatMap(({ strips }) => strips);
    }
    if (part && 'placesOn' in part) return part.placesOn(screen, true)?.flatMap(({ strips }) => strips) ?? [];
    checkRegion(part);
    return clip(screen.strips(), part);
  };
  return screen.covered([mask].flat().flatMap(stripsOf), '▒');
}
