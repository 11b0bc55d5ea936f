import test from 'ava';
import { FarTransport } from '../../../../drivers/shell/far/far-transport.js';

class Unconnected extends FarTransport {
  pty = { size: { cols: 80, rows: 24 }, write() {} };
}

test("only the watcher's looks at the running command count", (t) => {
  const transport = new Unconnected({ exports: '' });
  transport.hear({ type: 'watcher', numberOfRead: 0 });
  const counted = [];
  const look = (ticket) => {
    const listening = transport.sightings$.subscribe(() => counted.push(ticket));
    transport.hear({ type: 'seen', ticket, description: '' });
    listening.unsubscribe();
  };
  transport.deliver('1', 'read');
  look('1');
  transport.release();
  look('1');
  transport.deliver('2', 'sleep 1');
  look('1');
  look('2');
  t.deepEqual(counted, ['1', '2']);
});
