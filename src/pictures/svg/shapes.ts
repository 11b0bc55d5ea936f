// Few fonts have these characters, and Powerline's must meet their neighbours exactly. The paths are for a cell of 10 by 19.

const FILLED: Readonly<Record<string, string>> = {
  '\ue0a2': 'M1 9h1V7a3 3 0 0 1 6 0v2h1v7H1zM3.2 9h3.6V7a1.8 1.8 0 0 0-3.6 0z',
  '\ue0b0': 'M0 0l10 9.5L0 19z',
  '\ue0b2': 'M10 0L0 9.5 10 19z',
  '\ue0b4': 'M0 0a10 9.5 0 0 1 0 19z',
  '\ue0b6': 'M10 0a10 9.5 0 0 0 0 19z',
  '\ue0b8': 'M0 0l10 19H0z',
  '\ue0ba': 'M10 0v19H0z',
  '\ue0bc': 'M0 0h10L0 19z',
  '\ue0be': 'M0 0h10v19z',
  '⏴': 'M8 6v8l-6.5-4z',
  '⏵': 'M2 6v8l6.5-4z',
  '⏶': 'M1 13h8L5 6.5z',
  '⏷': 'M1 7h8l-4 6.5z',
  '⏸': 'M1.5 6H4v8H1.5zM6 6h2.5v8H6z',
  '⏹': 'M1.5 6.5h7v7h-7z',
  '⏺': 'M1 10a4 4 0 0 0 8 0 4 4 0 0 0-8 0z',
};

const OUTLINED: Readonly<Record<string, string>> = {
  '\ue0a0': 'M2.5 1v17M2.5 14c0-4 5-3 5-7V3M5.5 5.5l2-2.5 2 2.5',
  '\ue0a1': 'M2 2v6.5h4M4.5 17v-6.5l4 6.5v-6.5',
  '\ue0a3': 'M6 2.5H2v6h4M4.5 17v-6.5l4 6.5v-6.5',
  '\ue0b1': 'M0 0l9.5 9.5L0 19',
  '\ue0b3': 'M10 0L.5 9.5 10 19',
  '\ue0b5': 'M0 .5a9.5 9 0 0 1 0 18',
  '\ue0b7': 'M10 .5a9.5 9 0 0 0 0 18',
  '\ue0b9': 'M0 0l10 19',
  '\ue0bb': 'M10 0L0 19',
  '\ue0bd': 'M10 0L0 19',
  '\ue0bf': 'M0 0l10 19',
  '⎾': 'M4.5 19V3.5H10',
  '⎿': 'M4.5 0v14.5H10',
  '⏋': 'M5.5 19V3.5H0',
  '⏌': 'M5.5 0v14.5H0',
};

/** The character as a path in the cell whose corner is at `x`, `y`, if it is one that needs no font. */
export function drawShape(text: string, x: number, y: number, color: string): string | undefined {
  const character = text.replace('\ufe0e', '');
  const path = FILLED[character] ?? OUTLINED[character];
  if (!path) return undefined;
  const paint = character in FILLED ? `fill="${color}"` : `fill="none" stroke="${color}" stroke-width="1.2"`;
  return `<path transform="translate(${x} ${y})" d="${path}" ${paint}/>`;
}
