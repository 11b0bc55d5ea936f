import { createHash } from 'node:crypto';
import { memoized } from '../../../drivers/lazy.js';
import { toInertJson } from './inert-json.js';
import type { FrameOf, PageData } from './page-data.js';
import { viewerFile } from './viewer-files.js';

/** The markup is the same for every trace. All that comes from a test or a program is JSON, which is shown as text. */
export function toPage(data: PageData<string>): string {
  const [script, style] = [viewerFile('main.ts'), viewerFile('style.css')];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ptyrx trace</title>
<style>${style}</style>
<header><span id="verdict"></span><h1 id="title"></h1><span id="program"></span><span id="summary"></span></header>
<main id="main">
<noscript>This trace needs JavaScript. Save the file, and open it in a browser.</noscript>
<section id="window" aria-label="Screen">
<div class="bar">
<button id="before" title="The screen before this step (B)">Before</button><button id="after" title="The screen after this step (A)">After</button>
<span id="size"></span>
<button id="smaller" aria-label="Zoom out" title="Zoom out (-)">−</button><button id="fit" title="Show the whole screen (0)">Fit</button><button id="larger" aria-label="Zoom in" title="Zoom in (+)">+</button>
</div>
<div id="glass" tabindex="0"><div id="screen"></div></div>
</section>
<div id="details">
<div class="heading"><h2 id="label"></h2><span id="timing"></span></div>
<div id="source"><span id="place"></span><code id="code"></code></div>
<pre id="failure" tabindex="0" hidden></pre>
</div>
</main>
<nav aria-label="Steps"><p id="dropped" hidden></p><ol id="steps"></ol></nav>
<footer>
<button class="button" id="previous" title="The previous step (↑)">Previous</button><button class="button" id="play" title="Space, or P">Play</button><button class="button" id="next" title="The next step (↓)">Next</button>
<button class="button" id="earlier" aria-label="Frame back" title="The previous frame (←)">‹</button><button class="button" id="later" aria-label="Frame forward" title="The next frame (→)">›</button>
<span class="time-line"><input id="seek" type="range" step="any" aria-label="Time"><span id="clock"></span></span>
<span class="keys"><kbd>↑</kbd><kbd>↓</kbd> step <kbd>B</kbd><kbd>A</kbd> before, after <kbd>←</kbd><kbd>→</kbd> frame <kbd>P</kbd> play <kbd>F</kbd> failure</span>
</footer>
<script type="application/json" id="data">${toJson(data)}</script>
<script>${script}</script>
</html>
`;
}

/** Each row is written once, and pictures refer to it by number. */
function toJson(data: PageData<string>): string {
  const rows: string[] = [];
  const numberOf = memoized((row: string) => rows.push(row) - 1);
  const pack = ({ atMs, picture }: FrameOf<string>): FrameOf<number> => ({
    atMs,
    picture: picture && { ...picture, rows: picture.rows.map(numberOf) },
  });
  const trace: PageData<number> = {
    ...data,
    steps: data.steps.map((step) => ({ ...step, before: pack(step.before), after: pack(step.after) })),
    frames: data.frames.map(pack),
  };
  return `{"trace":${toInertJson(trace)},"rows":[${rows}]}`;
}

function hashOf(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}
