import { eastAsianWidth } from 'get-east-asian-width';
import { fitsInCell, joins, standsAlone, widthOfCluster, widthOfCodePoint } from '../escapes/clusters.js';
import { isCombining } from '../escapes/combining.js';

/** `cluster` is how today's programs lay text out. `codepoint` is how terminals did before them. */
export type Widths = 'cluster' | 'codepoint';

/** What shares a cell, and how wide that is. */
export interface Measure {
  /** A cell takes no more code points than this. */
  readonly longest: number;
  ofCodePoint(codePoint: number): number;
  /** Whether `next` goes on in the cell of `cluster`. One that has no width always does. */
  joins(cluster: number | string, next: number): boolean;
  ofCluster(cluster: string, widthBefore: number): number;
}

const BY_CLUSTER: Measure = {
  longest: 32,
  ofCodePoint: widthOfCodePoint,
  joins(cluster, next) {
    if (typeof cluster === 'number' && standsAlone(cluster) && standsAlone(next)) return false;
    const text = typeof cluster === 'string' ? cluster : String.fromCodePoint(cluster);
    return joins(text, next) && fitsInCell(text, next);
  },
  ofCluster: (cluster, widthBefore) => Math.max(widthBefore, widthOfCluster(cluster)),
};

const BY_CODE_POINT: Measure = {
  longest: 6,
  ofCodePoint: (codePoint) => (codePoint < 0x300 ? 1 : isCombining(codePoint) ? 0 : eastAsianWidth(codePoint)),
  joins: () => false,
  ofCluster: (_, widthBefore) => widthBefore,
};

export function measureOf(widths: Widths = 'cluster'): Measure {
  if (widths === 'cluster') return BY_CLUSTER;
  if (widths === 'codepoint') return BY_CODE_POINT;
  throw new RangeError(`widths must be "cluster" or "codepoint", but got ${JSON.stringify(widths)}.`);
}
