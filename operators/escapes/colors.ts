import type { ColorSlot } from './palette.js';

export type ColorRequest =
  | { readonly kind: 'ask'; readonly slot: ColorSlot }
  | { readonly kind: 'set'; readonly slot: ColorSlot; readonly color: string }
  | { readonly kind: 'reset'; readonly slot: ColorSlot | 'indexed' };

/** Those of OSC 10, 11 and 12, which OSC 110, 111 and 112 reset. */
export const DYNAMIC_COLORS = ['foreground', 'background', 'cursor'] as const;

/** What an OSC asks of the palette (xterm's ctlseqs, "Operating System Commands"). Parts that are not valid are left out. */
export function colorRequests(content: string): ColorRequest[] {
  const [, number, text = ''] = /^(\d+)(?:;(.*))?$/s.exec(content) ?? [];
  const command = Number(number);
  if (command === 4) {
    const parts = text.split(';');
    return parts.flatMap((part, at) => (at % 2 === 0 ? askOrSet(indexOf(part), parts[at + 1] ?? '') : []));
  }
  // Each further value is for the next dynamic colour.
  if (command >= 10 && command <= 12)
    return text.split(';').flatMap((spec, at) => askOrSet(DYNAMIC_COLORS[command - 10 + at], spec));
  if (command >= 110 && command <= 112) return [{ kind: 'reset', slot: DYNAMIC_COLORS[command - 110] }];
  if (command !== 104) return [];
  if (text === '') return [{ kind: 'reset', slot: 'indexed' }];
  return text
    .split(';')
    .map(indexOf)
    .flatMap((slot) => (slot === undefined ? [] : [{ kind: 'reset', slot }]));
}

function askOrSet(slot: ColorSlot | undefined, spec: string): ColorRequest[] {
  if (slot === undefined) return [];
  if (spec === '?') return [{ kind: 'ask', slot }];
  const color = parseColor(spec);
  return color ? [{ kind: 'set', slot, color }] : [];
}

function indexOf(text: string): number | undefined {
  return /^\d+$/.test(text) && Number(text) < 256 ? Number(text) : undefined;
}

/** XParseColor's two hexadecimal forms. The digits of `rgb:` are scaled, and those of `#` are the high bits. */
function parseColor(spec: string): string | undefined {
  const scaled = /^rgb:([\da-f]{1,4})\/([\da-f]{1,4})\/([\da-f]{1,4})$/i.exec(spec);
  if (scaled) {
    const levels = scaled
      .slice(1)
      .map((hex) => Math.round((Number.parseInt(hex, 16) * 0xffff) / (16 ** hex.length - 1)) >> 8);
    return `#${Buffer.from(levels).toString('hex')}`;
  }
  if (!/^#([\da-f]{3}){1,4}$/i.test(spec)) return undefined;
  const digits = (spec.length - 1) / 3;
  const levels = [0, 1, 2].map((at) => `${spec.slice(1 + at * digits, 1 + (at + 1) * digits)}0`.slice(0, 2));
  return `#${levels.join('').toLowerCase()}`;
}
