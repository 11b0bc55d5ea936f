import { escapeXml } from '../pictures/escape-xml.js';
import type { TapeResult } from './test-tape.js';

/** A report in JUnit's XML, with a test case for each tape. */
export function toJunit(results: readonly TapeResult[], durationMs: number): string {
  const failures = results.filter(({ failure }) => failure !== undefined).length;
  const totals = `name="ptyrx" tests="${results.length}" failures="${failures}" errors="0" ${timeOf(durationMs)}`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite ${totals}>`,
    ...results.map((result) => `    ${caseOf(result)}`),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

function caseOf({ file, durationMs, failure }: TapeResult): string {
  const name = escapeXml(file);
  const lines = failure?.split('\n').map(escapeXml);
  const body = lines ? `<failure message="${lines[0]}">${lines.join('\n')}</failure>` : '';
  return `<testcase classname="tapes" name="${name}" file="${name}" ${timeOf(durationMs)}>${body}</testcase>`;
}

function timeOf(ms: number): string {
  return `time="${(ms / 1000).toFixed(3)}"`;
}
