import type * as Koffi from 'koffi';
import { lazy, loadPackage } from '../lazy.js';

export const koffi: () => typeof Koffi = lazy(() => loadPackage('koffi') as typeof Koffi);

const libraries: unknown[] = [];

/** `null` is the process itself. The handle is kept for good, because Bun aborts when koffi's is garbage-collected. */
export function loadLibrary(file: string | null): ReturnType<typeof Koffi.load> {
  const library = koffi().load(file);
  libraries.push(library);
  return library;
}
