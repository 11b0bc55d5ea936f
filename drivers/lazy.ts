import { createRequire } from 'node:module';

/** Loads a package at the moment of need and synchronously, so that importing ptyrx loads no native code. */
export const loadPackage: (name: string) => unknown = createRequire(import.meta.url);

/** Runs `create` on the first call, and remembers its result unless it throws. */
export function lazy<T>(create: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: create() };
    return made.value;
  };
}
