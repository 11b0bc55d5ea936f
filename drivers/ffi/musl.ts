import { existsSync, readFileSync } from 'node:fs';
import { attempt } from '../attempt.js';
import { lazy } from '../lazy.js';

/** Whether this process runs on musl, as on Alpine. A binary for glibc may load there, and crash later. */
export const isMusl: () => boolean = lazy(() => {
  if (process.platform !== 'linux') return false;
  const mapped = attempt(() => readFileSync('/proc/self/maps', 'latin1'));
  return mapped?.includes('/ld-musl-') ?? existsSync('/etc/alpine-release');
});
