const ptyrx = require('ptyrx');
const job = require('./job.cjs');

async function main() {
  const { strict: assert } = await import('node:assert');
  assert.equal(typeof require('ptyrx/tools').createTools, 'function');
  assert.equal(typeof require('ptyrx/mcp').registerTools, 'function');
  const imported = await import('ptyrx');
  assert.deepEqual(Object.keys(imported).sort(), Object.keys(ptyrx).sort());
  for (const name of Object.keys(ptyrx)) assert.equal(imported[name], ptyrx[name], name);
  await job(ptyrx, require('rxjs'), assert);
  console.log('done');
}

main();
