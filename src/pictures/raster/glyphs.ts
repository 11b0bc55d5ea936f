const CMAP = 0x636d6170;
const COLOR_TABLES = ['CBDT', 'COLR', 'sbix', 'SVG '];
const UNICODE = 0;
const WINDOWS = 3;

/** Which code points a TrueType or OpenType font draws as outlines, by its `cmap` table. Throws if the bytes are no such font. */
export function glyphsOf(font: Buffer): (codePoint: number) => boolean {
  // A collection, as CJK fonts often are, is judged by its first font.
  const start = font.toString('latin1', 0, 4) === 'ttcf' ? font.readUInt32BE(12) : 0;
  const tables = offsets(start + 12, 16, font.readUInt16BE(start + 4));
  if (tables.some((at) => COLOR_TABLES.includes(font.toString('latin1', at, at + 4)))) return () => false;
  const table = tables.find((at) => font.readUInt32BE(at) === CMAP);
  if (table === undefined) throw new Error('it has no character map');
  const cmap = font.subarray(font.readUInt32BE(table + 8));
  const maps = offsets(4, 8, cmap.readUInt16BE(2))
    .filter((at) => [UNICODE, WINDOWS].includes(cmap.readUInt16BE(at)))
    .map((at) => cmap.subarray(cmap.readUInt32BE(at + 4)));
  const full = maps.find((map) => map.readUInt16BE(0) === 12);
  if (full) return inGroups(full);
  const basic = maps.find((map) => map.readUInt16BE(0) === 4);
  if (basic) return inSegments(basic);
  throw new Error('it has no Unicode character map');
}

/** Format 12: ranges of code points, all of which have glyphs. */
function inGroups(map: Buffer): (codePoint: number) => boolean {
  const groups = offsets(16, 12, Math.min(map.readUInt32BE(12), map.length));
  const ranges = groups.map((at) => [map.readUInt32BE(at), map.readUInt32BE(at + 4)]);
  return (codePoint) => ranges.some(([first, last]) => first <= codePoint && codePoint <= last);
}

/** Format 4: parallel lists of ends, starts, deltas and offsets into a list of glyphs, where glyph 0 is none. */
function inSegments(map: Buffer): (codePoint: number) => boolean {
  const listBytes = map.readUInt16BE(6);
  const segments = offsets(16, 2, listBytes / 2).map((at) => ({
    last: map.readUInt16BE(at - 2),
    first: map.readUInt16BE(at + listBytes),
    delta: map.readUInt16BE(at + 2 * listBytes),
    offset: map.readUInt16BE(at + 3 * listBytes),
    base: at + 3 * listBytes,
  }));
  return (codePoint) => {
    const segment = segments.find(({ first, last }) => first <= codePoint && codePoint <= last);
    if (!segment) return false;
    if (segment.offset === 0) return (codePoint + segment.delta) % 0x10000 !== 0;
    const at = segment.base + segment.offset + 2 * (codePoint - segment.first);
    return Boolean(map[at] || map[at + 1]);
  };
}

function offsets(start: number, step: number, length: number): number[] {
  return Array.from({ length }, (_, index) => start + step * index);
}
