import { closeSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Mailbox } from '../../../../drivers/shell/local/mailbox.js';

test('a ticket is a line of its own, even for a shell that has read a part of the one before', (t) => {
  const mailbox = new Mailbox();
  t.teardown(() => mailbox.close());
  mailbox.letGo('106');
  const fd = openSync(join(mailbox.folder.path, 'go'), 'r');
  const bytes = Buffer.alloc(64);
  const first = readSync(fd, bytes, 0, 2, null);
  mailbox.letGo('107');
  const length = first + readSync(fd, bytes, first, 32, null);
  closeSync(fd);
  t.true(bytes.toString('latin1', 0, length).split('\n').includes('107'));
});
