export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --panel: #fff; --line: #dde1e7; --text: #1c2230; --faint: #626b7d;
  --accent: #3558d6; --chosen: #e9eeff; --bad: #c0262d; --bad-wash: #fdeeee; --note: #fff5d9;
  --mono: 'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #12151c; --panel: #1a1e28; --line: #2d3342; --text: #e3e7ef; --faint: #97a0b3;
    --accent: #8ca6ff; --chosen: #242d49; --bad: #ff8f8f; --bad-wash: #361e24; --note: #38301a;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  display: grid; grid-template: auto minmax(0, 1fr) auto / 340px minmax(0, 1fr); height: 100vh; margin: 0;
  background: var(--page); color: var(--text); font: 14px/1.45 system-ui, sans-serif;
}
button { border: 0; background: none; color: inherit; font: inherit; cursor: pointer; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
header, footer { grid-column: 1 / -1; display: flex; align-items: center; padding: 10px 16px; background: var(--panel); }
header { gap: 12px; border-bottom: 1px solid var(--line); }
h1 { flex: 1; margin: 0; font-size: 15px; }
h1, .call, .place { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
#verdict { padding: 2px 10px; border-radius: 12px; background: var(--accent); color: var(--panel); font-size: 12px; font-weight: 600; }
#verdict.failed { background: var(--bad); }
#summary, #timing, #place, #size, #clock, .keys, .time, .place, .number { color: var(--faint); font-size: 12px; font-variant-numeric: tabular-nums; }

nav { display: flex; flex-direction: column; background: var(--panel); border-right: 1px solid var(--line); }
#dropped { margin: 0; padding: 10px 16px; background: var(--note); font-size: 12px; }
ol { margin: 0; padding: 8px; overflow: auto; list-style: none; }
li button {
  display: grid; grid-template-columns: minmax(20px, auto) minmax(0, 1fr) auto; gap: 0 8px; align-items: baseline;
  width: 100%; padding: 6px 10px 6px 6px; border-radius: 6px; text-align: left;
}
li button:hover { background: var(--page); }
li button[aria-current] { background: var(--chosen); }
li .failed[aria-current] { background: var(--bad-wash); }
.number { grid-row: span 2; text-align: center; }
.time { text-align: right; }
.call { font: 12.5px/1.6 var(--mono); }
.input .call { color: var(--accent); }
.failed .call, .failed .number { color: var(--bad); font-weight: 600; }

main { padding: 16px 20px; overflow: auto; }
.heading { display: flex; gap: 16px; align-items: baseline; justify-content: space-between; }
h2 { margin: 0; font: 600 16px/1.4 var(--mono); overflow-wrap: anywhere; }
#timing, #clock { white-space: nowrap; }
#source, #failure { margin: 10px 0 0; padding: 8px 12px; border-radius: 8px; overflow-wrap: anywhere; }
#source { display: grid; border: 1px solid var(--line); background: var(--panel); }
#code, #failure { font: 12.5px/1.6 var(--mono); white-space: pre-wrap; }
#failure { max-height: 28vh; overflow: auto; background: var(--bad-wash); color: var(--bad); }
.window { margin-top: 12px; overflow: hidden; border: 1px solid var(--line); border-radius: 10px; background: var(--panel); }
.bar { display: flex; gap: 4px; align-items: center; padding: 6px 12px 6px 6px; }
.bar button { padding: 3px 12px; border-radius: 6px; color: var(--faint); }
.bar [aria-pressed='true'] { background: var(--chosen); color: var(--accent); }
#size { margin-left: auto; }
#glass { container-type: inline-size; padding: 12px; overflow: auto; }
#screen { font: clamp(8px, 100cqw / var(--cols, 80) / 0.61, 15px) / 1.2 var(--mono); font-variant-ligatures: none; }
.row { position: relative; height: round(down, 1.2em, 1px); white-space: pre; }
.row span { display: inline-block; height: 100%; vertical-align: top; unicode-bidi: bidi-override; }
.bold { font-weight: bold; }
.italic { font-style: italic; }
.under { text-decoration-line: underline; }
.strike { text-decoration-line: line-through; }
.under.strike { text-decoration-line: underline line-through; }
.double { text-decoration-style: double; }
.curly { text-decoration-style: wavy; }
.dotted { text-decoration-style: dotted; }
.dashed { text-decoration-style: dashed; }
.row i { position: absolute; top: 0; width: 1ch; height: 100%; }
.cursor-bar { border-left: 2px solid; }
.cursor-underline { border-bottom: 2px solid; }
.absent { color: var(--faint); text-align: center; }

footer { flex-wrap: wrap; gap: 8px; border-top: 1px solid var(--line); }
footer button { padding: 4px 12px; border: 1px solid var(--line); border-radius: 6px; }
#play { width: 72px; border-color: var(--accent); background: var(--accent); color: var(--panel); font-weight: 600; }
#seek { flex: 1; min-width: 100px; accent-color: var(--accent); }
kbd { margin-left: 2px; padding: 0 5px; border: 1px solid var(--line); border-radius: 4px; font: inherit; }
.keys { margin-left: 12px; }
@media (max-width: 760px) {
  body { grid-template: auto minmax(0, 1fr) minmax(0, 2fr) auto / minmax(0, 1fr); }
  nav { border-right: 0; border-bottom: 1px solid var(--line); }
  .keys { display: none; }
}
`;
