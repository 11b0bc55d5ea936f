import type * as Koffi from 'koffi';
import { attempt } from '../attempt.js';
import { lazy, loadPackage } from '../lazy.js';
import { isMusl } from './musl.js';

const { platform, arch } = process;
const BINARY = `@koromix/koffi-${platform}-${arch}/${platform}_${arch}/koffi.node`;

/** koffi's own loader takes a fifth of vtermdriver's start-up to find its binary, so glibc's or macOS's is tried first. */
export const koffi: () => typeof Koffi = lazy(() => {
  const binary = isMusl() ? undefined : attempt(() => loadPackage(BINARY) as typeof Koffi & { version?: string });
  return binary?.version?.startsWith('3.') ? binary : (loadPackage('koffi') as typeof Koffi);
});

const libraries: unknown[] = [];

/** `null` is the process itself. The handle is kept for good, because Bun aborts when koffi's is garbage-collected. */
export function loadLibrary(file: string | null): ReturnType<typeof Koffi.load> {
  const library = koffi().load(file);
  libraries.push(library);
  return library;
}
