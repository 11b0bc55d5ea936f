import { createHash } from 'node:crypto';
import type { Frame } from './frame-log.js';
import { toInertJson } from './inert-json.js';
import { SCRIPT } from './page-script.js';
import { STYLE } from './page-style.js';
import type { Picture } from './picture.js';
import type { LoggedStep } from './step-log.js';

export interface PageData {
  readonly title: string;
  readonly failure: string | undefined;
  readonly exit: string | undefined;
  readonly steps: readonly (LoggedStep & { readonly code: string | undefined })[];
  readonly frames: readonly Frame[];
  readonly dropped: { readonly steps: number; readonly frames: number };
}

/** The markup is the same for every trace. All that comes from a test or a program is JSON, which is shown as text. */
export function toPage(data: PageData): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; script-src ${hashOf(SCRIPT)}; style-src ${hashOf(STYLE)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ptyrx trace</title>
<style>${STYLE}</style>
<header><span id="verdict"></span><h1 id="title"></h1><span id="summary"></span></header>
<nav aria-label="Steps"><p id="dropped" hidden></p><ol id="steps"></ol></nav>
<main>
<noscript>This trace needs JavaScript. Save the file, and open it in a browser.</noscript>
<div class="heading"><h2 id="label"></h2><span id="timing"></span></div>
<div id="source"><span id="place"></span><code id="code"></code></div>
<pre id="failure" hidden></pre>
<section class="window" aria-label="Screen">
<div class="bar">
<button id="before" title="The screen before this step (B)">Before</button><button id="after" title="The screen after this step (A)">After</button>
<span id="size"></span>
</div>
<div id="glass"><div id="screen"></div></div>
</section>
</main>
<footer>
<button id="previous">Previous</button><button id="play">Play</button><button id="next">Next</button>
<input id="seek" type="range" min="0" aria-label="Time"><span id="clock"></span>
<span class="keys"><kbd>↑</kbd><kbd>↓</kbd> step <kbd>B</kbd><kbd>A</kbd> before, after <kbd>←</kbd><kbd>→</kbd> frame <kbd>Space</kbd> play <kbd>F</kbd> failure</span>
</footer>
<script type="application/json" id="data">${toJson(data)}</script>
<script>${SCRIPT}</script>
</html>
`;
}

/** Each row is written once, and pictures refer to it by number. */
function toJson(data: PageData): string {
  const rows = new Map<string, number>();
  const numberOf = (row: string): number => {
    const number = rows.get(row) ?? rows.size;
    rows.set(row, number);
    return number;
  };
  const pack = (picture: Picture | undefined): unknown => picture && { ...picture, rows: picture.rows.map(numberOf) };
  const trace = toInertJson({
    ...data,
    steps: data.steps.map((step) => ({ ...step, before: pack(step.before), after: pack(step.after) })),
    frames: data.frames.map(({ atMs, picture }) => ({ atMs, picture: pack(picture) })),
  });
  return `{"trace":${trace},"rows":[${[...rows.keys()]}]}`;
}

function hashOf(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}
