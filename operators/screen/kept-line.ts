import type { Painter } from '../../drivers/emulator/painter.js';
import type { Row } from './row.js';
import { NO_STAND_INS, type StandIns } from './stand-ins.js';

/** A line as it was at one moment. It is drawn only if someone reads it. */
export class KeptLine {
  private knownText: string | undefined;

  constructor(
    /** One character to a byte, which is the smallest form. */
    private readonly strokes: string,
    private readonly standIns: StandIns | undefined,
    private readonly cols: number,
    /** Whether a soft wrap joins it to the row above. */
    readonly continues: boolean,
  ) {}

  row(painter: Painter): Row {
    return (this.standIns ?? NO_STAND_INS).resolve(painter.paint(Buffer.from(this.strokes, 'latin1'), this.cols));
  }

  text(painter: Painter): string {
    this.knownText ??= this.strokes === '' ? '' : this.row(painter).text;
    return this.knownText;
  }
}
