import assert from 'node:assert/strict';
import * as ptyrx from 'ptyrx';
import { registerTools } from 'ptyrx/mcp';
import * as rxjs from 'rxjs';
import job from './job.cjs';

assert.equal(typeof registerTools, 'function');
job(ptyrx, rxjs, assert).then(() => console.log('done'));
