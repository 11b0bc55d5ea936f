import { createRequire } from 'node:module';
import { cannotLoad } from './errors.js';

const requirePackage = createRequire(import.meta.url);

/** Loads a package at the moment of need and synchronously, so that importing ptyrx loads no native code. */
export function loadPackage(name: string): unknown {
  return loading(name, () => requirePackage(name));
}

/** Runs `load`, and names the package if that fails. */
export function loading<T>(name: string, load: () => T): T {
  try {
    return load();
  } catch (cause) {
    throw cannotLoad(name, cause);
  }
}

/** Runs `create` on the first call, and remembers its result unless it throws. */
export function lazy<T>(create: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: create() };
    return made.value;
  };
}

/** Runs `create` once for each key. With a `WeakMap` as `known`, a result goes when its key does. */
export function memoized<Key, Value>(
  create: (key: Key) => Value,
  known: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown } = new Map(),
): (key: Key) => Value {
  return (key) => {
    if (known.get(key) === undefined) known.set(key, create(key));
    return known.get(key) as Value;
  };
}
