import type { FileHost } from '../../shell/files.js';
import { checkIdle } from './named-shell.js';
import type { Opener, Workspace } from './workspace.js';

/** A named shell's files. A script takes its turn among the calls of `run`, and like them is refused by a busy shell. */
export async function fileHostOf(workspace: Workspace, name: string, opener: Opener): Promise<FileHost> {
  const named = await workspace.open(name, opener);
  return {
    runScript: (script, options) =>
      workspace.starts.take(name, async () => {
        await named.foreground?.stopping;
        checkIdle(named, named.foreground && workspace.enteredThrough(named.foreground));
        return named.shell.runScript(script, options);
      }),
  };
}
