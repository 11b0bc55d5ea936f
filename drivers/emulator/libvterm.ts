// The binding to libvterm 0.3. Names, layouts and constants are those of vterm.h.
import type { LibraryHandle } from 'koffi';
import { koffi, loadLibrary } from '../ffi/koffi.js';

/** `VTermScreenCell` in 32-bit words: six code points, then these. */
export const CELL = { words: 10, maxChars: 6, width: 6, attrs: 7, fg: 8, bg: 9 } as const;

const CELL_BYTES = CELL.words * 4;
const MAX_COLS = 1000;
const CONTINUATION_BIT = 1 << 3;
const DAMAGE_SCROLL = 3;
const OUTPUT_BYTES = 4096;

/** What libvterm reports while it runs. These are called from C: they must not throw, nor call back into RxJS. */
export interface VTermListener {
  damaged(startRow: number, endRow: number, startCol: number): void;
  scrolledOff(cells: Int32Array, cols: number): void;
}

/** Pointers travel as plain numbers, which koffi converts several times faster than its own. */
function bind(library: LibraryHandle) {
  const call = (signature: string): ((...args: unknown[]) => number) =>
    library.func(signature.replaceAll('PTR', 'uintptr_t'));
  return {
    // Bound first: 0.1 has the same file name and other layouts, and lacks this symbol.
    enableReflow: call('void vterm_screen_enable_reflow(PTR, bool)'),
    create: call('PTR vterm_new(int, int)'),
    free: call('void vterm_free(PTR)'),
    setUtf8: call('void vterm_set_utf8(PTR, int)'),
    setSize: call('void vterm_set_size(PTR, int, int)'),
    write: call('size_t vterm_input_write(PTR, const uint8_t *, size_t)'),
    readOutput: call('size_t vterm_output_read(PTR, uint8_t *, size_t)'),
    screen: call('PTR vterm_obtain_screen(PTR)'),
    state: call('PTR vterm_obtain_state(PTR)'),
    enableAltScreen: call('void vterm_screen_enable_altscreen(PTR, int)'),
    setCallbacks: call('void vterm_screen_set_callbacks(PTR, PTR, PTR)'),
    setDamageMerge: call('void vterm_screen_set_damage_merge(PTR, int)'),
    flushDamage: call('void vterm_screen_flush_damage(PTR)'),
    reset: call('void vterm_screen_reset(PTR, int)'),
    // VTermPos is two ints, which every 64-bit ABI passes as one integer.
    getCell: call('int vterm_screen_get_cell(PTR, int64_t, PTR)'),
    getCursor: call('void vterm_state_get_cursorpos(PTR, PTR)'),
    getPenAttr: call('int vterm_state_get_penattr(PTR, int, PTR)'),
    getLineInfo: call('PTR vterm_state_get_lineinfo(PTR, int)'),
  };
}

/** A loaded library file. All its terminals share two callback slots, since only one of them runs at a time. */
export class Libvterm {
  readonly api: ReturnType<typeof bind>;
  readonly callbacks: { readonly withScrolls: number; readonly damageOnly: number };
  readonly scratchAddress: number;
  readonly scratch: Int32Array;
  running: VTerm | undefined;

  /** Throws if the file is missing, is no library, or is not version 0.3. */
  constructor(file: string) {
    const ffi = koffi();
    this.api = bind(loadLibrary(file));
    const scratch = ffi.alloc('uint8_t', MAX_COLS * CELL_BYTES);
    this.scratchAddress = Number(scratch);
    this.scratch = new Int32Array(ffi.view(scratch, MAX_COLS * CELL_BYTES));

    // VTermRect is four ints, passed as two integers: the rows, then the columns.
    const damage = ffi.register(
      (rows: number, cols: number) => {
        this.running?.listener.damaged(rows % 2 ** 32, Math.floor(rows / 2 ** 32), cols % 2 ** 32);
        return 1;
      },
      ffi.pointer(ffi.proto('int', ['int64_t', 'int64_t'])),
    );
    const pushLine = ffi.register(
      (cols: number, cells: number) => {
        this.running?.pushLine(cells, cols);
        return 1;
      },
      ffi.pointer(ffi.proto('int', ['int', 'uintptr_t'])),
    );
    const table = (...slots: [damage: bigint, pushLine: bigint]): number => {
      const pointer = ffi.alloc('uint64_t', 9);
      new BigUint64Array(ffi.view(pointer, 9 * 8)).set([slots[0], 0n, 0n, 0n, 0n, 0n, slots[1], 0n, 0n]);
      return Number(pointer);
    };
    this.callbacks = { withScrolls: table(damage, pushLine), damageOnly: table(damage, 0n) };
  }
}

/** One native terminal. Nothing may be called after `free()`. */
export class VTerm {
  private readonly api: Libvterm['api'];
  private readonly handle: number;
  private readonly screen: number;
  private readonly state: number;
  private readonly views = new Map<number, Int32Array>();

  constructor(
    private readonly library: Libvterm,
    cols: number,
    private rows: number,
    reportsScrolls: boolean,
    readonly listener: VTermListener,
  ) {
    const { api, callbacks } = library;
    this.api = api;
    this.handle = api.create(rows, cols);
    api.setUtf8(this.handle, 1);
    this.screen = api.screen(this.handle);
    this.state = api.state(this.handle);
    api.enableAltScreen(this.screen, 1);
    api.setCallbacks(this.screen, reportsScrolls ? callbacks.withScrolls : callbacks.damageOnly, 0);
    api.setDamageMerge(this.screen, DAMAGE_SCROLL);
    this.run(() => api.reset(this.screen, 1));
  }

  write(bytes: Uint8Array): void {
    this.run(() => this.api.write(this.handle, bytes, bytes.length));
  }

  setSize(cols: number, rows: number): void {
    this.flushDamage();
    this.run(() => this.api.setSize(this.handle, rows, cols));
    this.rows = rows;
    this.views.clear();
  }

  /** Reports, through the listener, what has changed since the last call. */
  flushDamage(): void {
    this.run(() => this.api.flushDamage(this.screen));
  }

  takeOutput(): Uint8Array {
    const output = new Uint8Array(OUTPUT_BYTES);
    return output.slice(0, this.api.readOutput(this.handle, output, OUTPUT_BYTES));
  }

  /** The cells from `startCol` up to `endCol`. The result is valid until the next call on any terminal. */
  readCells(row: number, startCol: number, endCol: number): Int32Array {
    const { getCell } = this.api;
    let address = this.library.scratchAddress;
    for (let col = startCol; col < endCol; col++, address += CELL_BYTES)
      getCell(this.screen, col * 2 ** 32 + row, address);
    return this.library.scratch;
  }

  cursor(): { x: number; y: number } {
    this.api.getCursor(this.state, this.library.scratchAddress);
    return { x: this.library.scratch[1], y: this.library.scratch[0] };
  }

  penAttribute(attribute: number): number {
    this.api.getPenAttr(this.state, attribute, this.library.scratchAddress);
    return this.library.scratch[0];
  }

  isContinuation(row: number): boolean {
    return (this.lineInfo()[row] & CONTINUATION_BIT) !== 0;
  }

  setContinuation(row: number, on: boolean): void {
    const info = this.lineInfo();
    info[row] = on ? info[row] | CONTINUATION_BIT : info[row] & ~CONTINUATION_BIT;
  }

  pushLine(address: number, cols: number): void {
    this.listener.scrolledOff(this.view(address, cols * CELL_BYTES), cols);
  }

  free(): void {
    this.views.clear();
    this.api.free(this.handle);
  }

  private lineInfo(): Int32Array {
    return this.view(this.api.getLineInfo(this.state, 0), this.rows * 4);
  }

  /** libvterm keeps its buffers in place until the next resize. */
  private view(address: number, bytes: number): Int32Array {
    let view = this.views.get(address);
    if (!view) {
      view = new Int32Array(koffi().view(BigInt(address), bytes));
      this.views.set(address, view);
    }
    return view;
  }

  private run(call: () => void): void {
    this.library.running = this;
    call();
    this.library.running = undefined;
  }
}
