import { once } from 'node:events';
import test from 'ava';
import { emulate } from 'ptyrx';
import { firstValueFrom } from 'rxjs';
import { LiveScreen } from '../../../src/screen/live-screen.js';

test('a failure of the emulator reaches the process, those who wait and those who look', async (t) => {
  const screen = new LiveScreen(emulate(), () => undefined);
  const [waiting, warned] = [firstValueFrom(screen.frames$), once(process, 'warning')];
  screen.push({ type: 'resize', cols: 0, rows: 0 });
  const failure = { name: 'EngineError', message: /emulator has failed \(cols must/ };
  await t.throwsAsync(waiting, failure);
  t.throws(() => screen.look({ partial: true }), failure);
  t.regex((await warned)[0].message, failure.message);
  t.notThrows(() => screen.close());
});
