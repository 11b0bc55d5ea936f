import { failedStep, type Picture } from './data.js';
import { byId } from './dom.js';
import { revealCursor } from './screen-view.js';

/** Font sizes in pixels. A screen that does not fit at a readable one scrolls. */
const READABLE = 12;
const LARGEST_UNASKED = 16;
const [SMALLEST, LARGEST] = [2, 40];
const STEP = 1.2;
/** A cell's size in em. */
const [CELL_WIDTH, CELL_HEIGHT] = [0.605, 1.2];
/** In pixels: the padding and the border around the cells, the bar above them, and what the details need. */
const FRAME = 20;
const BAR = 36;
const [DETAILS_WIDTH, DETAILS_HEIGHT] = [300, 130];
const ERROR_HEIGHT = 19 * (failedStep?.failure?.split('\n').length ?? 0);

/** The size of the screen's text, and whether the step's details stand beside the screen or below it. */
export class Zoom {
  private choice: number | 'fit' | undefined;
  private picture: Picture | undefined;
  private size = READABLE;

  constructor() {
    addEventListener('resize', () => this.apply());
  }

  follow(picture: Picture): void {
    const isSameSize = picture.cols === this.picture?.cols && picture.rows.length === this.picture.rows.length;
    this.picture = picture;
    if (!isSameSize) this.apply();
  }

  change(steps: number): void {
    this.choice = Math.min(LARGEST, Math.max(SMALLEST, this.size * STEP ** steps));
    this.apply();
  }

  toggleFit(): void {
    this.choice = this.choice === 'fit' ? undefined : 'fit';
    this.apply();
  }

  private apply(): void {
    if (!this.picture) return;
    const main = byId('main');
    const [ems, lines] = [this.picture.cols * CELL_WIDTH, this.picture.rows.length * CELL_HEIGHT];
    const padding = 2 * Number.parseFloat(getComputedStyle(main).paddingLeft);
    // On a narrow page the main part has no fixed height, and the page scrolls.
    const height =
      (getComputedStyle(main).overflowY === 'visible' ? innerHeight : main.clientHeight) - padding - FRAME - BAR;
    const width = main.clientWidth - padding - FRAME;
    const beside = Math.min((width - DETAILS_WIDTH) / ems, height / lines);
    const below = Math.min(width / ems, (height - DETAILS_HEIGHT) / lines);
    const isBeside = beside >= Math.min(below, LARGEST_UNASKED);
    // A long error gets the room that the screen can give up and still be read.
    const sparing = Math.max(READABLE, (height - DETAILS_HEIGHT - ERROR_HEIGHT) / lines);
    const fitting = Math.max(SMALLEST, Math.min(isBeside ? beside : Math.min(below, sparing), LARGEST_UNASKED));
    this.size = this.choice === 'fit' ? fitting : (this.choice ?? Math.max(READABLE, fitting));
    main.classList.toggle('beside', isBeside);
    byId('screen').style.fontSize = `${this.size}px`;
    byId('fit').setAttribute('aria-pressed', String(this.choice === 'fit'));
    revealCursor(this.picture);
  }
}
