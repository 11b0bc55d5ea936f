import { filter, firstValueFrom } from 'rxjs';
import { untilAtRest } from '../../../../drivers/process/process-table.js';
import { FISH } from '../../../../drivers/shell/dialects/fish/dialect.js';
import { LocalTransport } from '../../../../drivers/shell/local/local-transport.js';
import { marks } from '../../../../operators/commands/marks.js';
import { needing, pathOf } from '../../../helpers/programs.js';
import { openShell } from '../../../helpers/shells.js';

for (const name of ['fish 3', 'fish 4']) {
  needing(name)(
    `${name}: after the user's files, its editor leaves the terminal alone until the host is done`,
    async (t) => {
      const { home } = await openShell(t, name, { rcText: '' });
      const env = { HOME: home, XDG_CONFIG_HOME: undefined, XDG_DATA_HOME: undefined, XDG_CACHE_HOME: undefined };
      const options = { shell: pathOf(name), cwd: home, env, cols: 80, rows: 24, rc: true, nonce: 'n', exports: '' };
      const transport = new LocalTransport(FISH, options);
      t.teardown(() => transport.close());
      const events$ = transport.data$.pipe(marks({ nonce: 'n' }));
      const reported = (key) => firstValueFrom(events$.pipe(filter(({ mark }) => mark?.key === key)));
      const [filesRead, idle] = [reported('Rc'), reported('Idle')];
      await filesRead;
      await untilAtRest(transport.pty.pid);
      t.true(transport.pty.device.settings.has('canonical'));
      transport.hear({ type: 'user-files', isReading: false });
      await idle;
    },
  );
}
