import assert from 'node:assert/strict';

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export async function timed(action) {
  const start = performance.now();
  const result = await action();
  return { ms: performance.now() - start, result };
}

/**
 * The median time of each contender over alternating rounds. A first round warms them up, and checks that those that
 * return a result all return the same.
 */
export async function race(contenders, rounds = 7) {
  const entries = Object.entries(contenders);
  const results = [];
  for (const [name, run] of entries) results.push([name, await run()]);
  const given = results.filter(([, result]) => result !== undefined);
  for (const [name, result] of given) assert.ok(result === given[0][1], `${name} and ${given[0][0]} disagree`);

  const times = entries.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, [, run]] of entries.entries()) times[index].push((await timed(run)).ms);
  }
  return Object.fromEntries(entries.map(([name], index) => [name, median(times[index])]));
}

export function heading(title, ...columns) {
  console.log(`\n### ${title}\n`);
  row(...columns);
  console.log(`|${'---|'.repeat(columns.length)}`);
}

export function row(...cells) {
  console.log(`| ${cells.join(' | ')} |`);
}

export function figure(value) {
  return Number(value.toPrecision(value >= 100 ? 3 : 2)).toString();
}

export function ratio(value) {
  return `${value < 10 ? value.toFixed(2) : figure(value)}x`;
}
