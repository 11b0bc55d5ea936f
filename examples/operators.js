// One stream of bytes, folded twice: into commands by its marks, and into a screen.
import { commands, fromPty, screen } from 'ptyrx';
import { connect, last, map, merge } from 'rxjs';

// A stand-in for a shell whose prompt prints OSC 633 marks.
const MARKED_SHELL = `
for line in 'echo one' 'echo two; false'; do
  printf '$ %s\\n\\033]633;E;%s\\007\\033]633;C\\007' "$line" "\${line//;/\\\\x3b}"
  eval "$line"
  printf '\\033]633;D;%s\\007' $?
done`;

const describeCommand = ({ commandLine, output, exitCode }) => JSON.stringify({ commandLine, output, exitCode });

fromPty('bash', ['-c', MARKED_SHELL])
  .pipe(
    connect((bytes$) =>
      merge(
        bytes$.pipe(commands(), map(describeCommand)),
        bytes$.pipe(
          screen(),
          last(),
          map((frame) => frame.text().trimEnd()),
        ),
      ),
    ),
  )
  .subscribe(console.log);
