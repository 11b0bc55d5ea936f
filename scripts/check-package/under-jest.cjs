const assert = require('node:assert/strict');
const job = require('./job.cjs');

test('the main job', () => job(require('ptyrx'), require('rxjs'), assert), 60_000);

test('the tools for MCP', () => expect(require('ptyrx/mcp').registerTools).toBeInstanceOf(Function));
