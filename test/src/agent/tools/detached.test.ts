import { needing } from '../../../helpers/programs.js';
import { scratchFolder } from '../../../helpers/system.js';
import { openTools } from '../../../helpers/tools.js';

needing('bash')('a later server lists, reads and interrupts a detached job', async (t) => {
  const env = { HOME: scratchFolder(t), XDG_STATE_HOME: undefined };
  const [first, later] = [openTools(t, { env }), openTools(t, { env })];
  const command = 'echo "$E"; sleep 60';
  const { id, reason } = await first.call('run', { command, env: { E: 'up' }, detach: true, pattern: 'up' });
  t.is(reason, 'pattern');
  t.regex((await first.call('send', { id, text: 'x' })).said, /no terminal/);
  t.regex((await first.call('run', { command, detach: true, stdin: '' })).said, /was not run/);
  t.deepEqual((await first.call('close_shell', {})).ended, []);
  t.like(await first.call('wait', { id, pattern: 'up' }), { id, text: 'up\n', exitCode: null });
  await first.set.close();

  t.like((await later.call('list_shells', {})).detached, [{ id, command, exitCode: null }]);
  t.is((await later.call('read_output', { id })).text, 'up\n');
  t.like(await later.call('interrupt', { id }), { exitCode: 130, stoppedBy: 'interrupt' });
  t.regex((await later.call('wait', { id: id + 1 })).said, /no detached job/);
});
