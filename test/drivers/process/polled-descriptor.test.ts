import { randomBytes } from 'node:crypto';
import { constants, mkdtempSync, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import test from 'ava';
import { makeFifo } from '../../../drivers/ffi/libc.js';
import { PolledReader, PolledWriter } from '../../../drivers/process/polled-descriptor.js';

test('more than a pipe holds arrives in order, and nothing arrives during a pause', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'ptyrx-polled-'));
  t.teardown(() => rmSync(folder, { recursive: true }));
  makeFifo(join(folder, 'pipe'));
  const open = (mode) => openSync(join(folder, 'pipe'), mode | constants.O_NONBLOCK);
  const sent = randomBytes(200_000);
  let received = Buffer.alloc(0);
  let isResting = false;
  await new Promise((resolve) => {
    const callback = (length, buffer) => {
      t.false(isResting);
      received = Buffer.concat([received, buffer.subarray(0, length)]);
      if (received.length === sent.length) resolve(reader.destroy());
      isResting = true;
      setImmediate(() => {
        isResting = false;
        reader.resume();
      });
      return false;
    };
    const reader = new PolledReader(open(constants.O_RDONLY), { buffer: Buffer.alloc(20_000), callback });
    const writer = new PolledWriter(open(constants.O_WRONLY));
    writer.write(sent, () => writer.destroy());
  });
  t.true(received.equals(sent));
});
