import { fileURLToPath } from 'node:url';
import type * as Esbuild from 'esbuild';
import { loadPackage } from '../../../drivers/lazy.js';

/** The viewer's script or style sheet, as one text. The build replaces this module with one that has both in it. */
export function viewerFile(entry: 'main.ts' | 'style.css'): string {
  const { buildSync } = loadPackage('esbuild') as typeof Esbuild;
  const entryPoints = [fileURLToPath(new URL(`viewer/${entry}`, import.meta.url))];
  return buildSync({ entryPoints, bundle: true, write: false, minifyWhitespace: true }).outputFiles[0].text;
}
