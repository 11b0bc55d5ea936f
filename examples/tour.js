// What `npm start` runs: a few commands in a real bash, and then the screen as a person would see it.
import { tmpdir } from 'node:os';
import { EngineError, fromPty, libvterm, Shell, screen, toSnapshot } from 'ptyrx';
import { lastValueFrom } from 'rxjs';

const COMMANDS = [
  'export GREETING=hello; cd /usr',
  'echo "$GREETING from $PWD"',
  "sort <<'END'\npear\napple\nEND",
  'for done in 10 60 100; do printf "\\rCopying: %d%%" $done; done; echo',
  'grep -q nothing /dev/null',
];

const shell = await Shell.open({ shell: 'bash', cwd: tmpdir(), cols: 76, rows: 18 });

for (const commandLine of COMMANDS) {
  const { text, exitCode, durationMs } = await shell.run(commandLine);
  console.log(`$ ${commandLine}\n${text}→ exit code ${exitCode}, ${durationMs.toFixed(1)} ms\n`);
}

const login = shell.run('read -rsp "Password: " secret; echo "${#secret} characters"');
console.log(`$ ${login.commandLine}\n→ waiting for: ${(await login.wait()).reason}`);
login.type('open sesame\n');
console.log(`${(await login).text}→ exit code ${(await login).exitCode}\n`);

console.log(`The screen:\n${toSnapshot(shell.screen)}`);
await shell.close();

// Any stream of bytes can be folded by a real terminal's engine too. libvterm is the one inside Neovim.
try {
  const size = { cols: 40, rows: 3 };
  const bytes$ = fromPty('printf', ['Copying: 10%%\\rCopied, and folded by libvterm'], size);
  console.log(toSnapshot(await lastValueFrom(bytes$.pipe(screen({ ...size, emulator: libvterm })))));
} catch (error) {
  if (!(error instanceof EngineError)) throw error;
  console.log('libvterm is not installed, so the tour leaves it out. `npx ptyrx setup` installs it.');
}
