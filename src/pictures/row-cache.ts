import type { Cell } from '../../operators/screen/row.js';
import type { Screen } from '../../operators/screen/screen.js';

/** Draws the rows of screen after screen, and a row that they share only once. The cursor's row is always drawn. */
export function rowCache<Drawn>(draw: (screen: Screen, y: number) => Drawn): (screen: Screen) => Drawn[] {
  const known = new WeakMap<readonly Cell[], { palette: Screen['palette']; inverse: boolean; drawn: Drawn }>();
  const recall = (screen: Screen, y: number): Drawn => {
    const { palette, modes, cursor } = screen;
    if (cursor.visible && cursor.y === y) return draw(screen, y);
    const cells = screen.cellsOfRow(y);
    const before = known.get(cells);
    if (before?.palette === palette && before.inverse === modes.inverseScreen) return before.drawn;
    const drawn = draw(screen, y);
    known.set(cells, { palette, inverse: modes.inverseScreen, drawn });
    return drawn;
  };
  return (screen) => Array.from({ length: screen.rows }, (_, y) => recall(screen, y));
}
