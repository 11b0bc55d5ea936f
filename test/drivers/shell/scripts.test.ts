import { bashVersion, needing, PLAIN_SHELLS, UNIX_SHELLS } from '../../helpers/programs.js';
import { checkSteps, familyOf, openShell } from '../../helpers/shells.js';
import { fixture } from '../../helpers/system.js';

const ok = { run: 'echo ok', text: 'ok\n', exitCode: 0, shellExited: false };
const posix = ['bash', 'zsh'];
const all = ['bash', 'zsh', 'fish'];
const stopped = (run, text, exitCode = 1) => [
  { run, text, exitCode, shellExited: false },
  { ...ok, run: 'false; echo ok' },
];

// bash 3 runs no ERR trap for a subshell, so there errexit ends the shell itself. old-bash.test.ts has that case.
const trapsSubshells = bashVersion() > 3;

const MORE_CASES = [
  {
    name: 'empty command',
    shells: all,
    steps: [{ run: 'false' }, { run: '', output: '', exitCode: 0 }, { run: '\n \n', output: '' }, ok],
  },
  {
    name: 'control bytes',
    shells: all,
    steps: [
      { run: "printf %s 'a\x03\x04\x15\x1a\x1b[A\x7f\rb' | od -An -tx1 | tr -d ' '", text: '610304151a1b5b417f0d62\n' },
    ],
  },
  {
    name: 'a megabyte',
    shells: all,
    steps: [{ run: `printf %s '${'é!x\t'.repeat(210_000)}' | wc -c | tr -d ' '`, text: '1050000\n' }, ok],
  },
  { name: 'text that starts with a dash', shells: all, steps: [{ run: '-n', exitCode: 127 }, ok] },
  {
    name: 'unfinished constructs',
    shells: posix,
    steps: ['if true; then', 'echo a |', 'echo $(', '{ echo', 'echo a & )'].flatMap((run) => [
      { run, exitCode: 'nonzero', shellExited: false },
      ok,
    ]),
  },
  { name: 'unfinished heredoc', shells: posix, steps: [{ run: 'cat <<X\nhi', matches: 'hi' }, ok] },
  {
    name: 'job numbers',
    shells: all,
    steps: [
      { run: 'sleep 60 &', exitCode: 0 },
      { run: '# another\nsleep 61 &\necho started', matches: 'started\n' },
      { run: 'kill %1', exitCode: 0 },
      { run: 'kill %2', exitCode: 0 },
    ],
  },
  {
    name: 'a job and a heredoc',
    shells: posix,
    steps: [{ run: 'cat <<X >f &\na  # b\nX\nwait; cat f', matches: 'a  # b\n' }],
  },
  {
    name: 'errexit inside functions',
    shells: posix,
    steps: stopped('g() { sh -c "exit 3"; echo no; }; f() { g; echo no; }; set -e; echo a; f; echo no', 'a\n', 3),
  },
  {
    name: 'errexit inside a loop',
    shells: posix,
    steps: stopped('set -e; for i in 1 2; do echo $i; false; done', '1\n'),
  },
  {
    name: 'errexit and a subshell',
    shells: trapsSubshells ? posix : ['zsh'],
    steps: stopped('set -e; (false; echo no); echo no', ''),
  },
  { name: 'errexit and a substitution', shells: posix, steps: stopped('set -e; x=$(exit 4); echo no', '', 4) },
  { name: 'errexit and a pipeline', shells: posix, steps: stopped('set -eo pipefail; false | cat; echo no', '') },
  {
    name: 'errexit in a sourced file',
    shells: posix,
    steps: stopped("printf 'set -e\\nfalse\\necho no\\n' >s; . ./s; echo no", ''),
  },
  {
    name: 'errexit spares conditions',
    shells: posix,
    steps: stopped('set -e; false || echo a; if false; then :; fi; ! true; false && true', 'a\n'),
  },
  {
    name: 'errexit with a job',
    shells: posix,
    steps: [
      { run: 'set -e; sleep 60 & false; echo no', matches: '^(\\[1\\] \\d+\n)?$', exitCode: 1, shellExited: false },
      { run: 'kill %1', exitCode: 0 },
    ],
  },
  {
    name: "errexit and the command's own trap",
    shells: ['bash'],
    steps: [
      {
        run: `set -e; trap 'echo failed $?' ERR; ${trapsSubshells ? '(exit 3)' : 'sh -c "exit 3"'}; echo no`,
        text: 'failed 3\n',
        exitCode: 3,
        shellExited: false,
      },
      ok,
    ],
  },
  {
    name: 'an unset variable',
    shells: posix,
    steps: [{ run: 'set -u; echo $absent', exitCode: 'nonzero', shellExited: false }, ok],
  },
  {
    name: 'errexit and an unset variable',
    shells: posix,
    steps: [
      { run: 'export K=v' },
      { run: 'set -eu; echo $absent; echo no', exitCode: 'nonzero' },
      { run: 'echo $K', text: 'v\n' },
    ],
  },
  {
    name: 'what came with errexit goes with it',
    shells: posix,
    steps: [
      { run: 'set -euo pipefail; true' },
      { run: 'echo "[$absent]"; false | true', text: '[]\n', exitCode: 0 },
      { run: 'set -euo pipefail; false' },
      { run: 'echo "[$absent]"; false | true', text: '[]\n', exitCode: 0 },
      { run: 'set -o pipefail' },
      { run: 'set -e' },
      { run: 'false | true', exitCode: 1 },
    ],
  },
  {
    name: 'sh emulation',
    shells: ['zsh'],
    rc: 'emulate sh',
    steps: [ok, ...stopped('set -e; false; echo no', ''), { run: 'export A=1; exit' }, { run: 'echo $A', text: '1\n' }],
  },
  {
    name: 'wait gives the status of its job',
    shells: posix,
    steps: [{ run: "sh -c 'exit 3' & wait $!", exitCode: 3 }],
  },
  {
    name: 'allexport',
    shells: posix,
    steps: [{ run: 'set -a' }, { run: `: ${'x'.repeat(200_000)}; sh -c 'echo ok'`, text: 'ok\n' }],
  },
  {
    name: 'shadowed builtins and a lost PATH',
    shells: posix,
    steps: [
      { run: 'printf() { :; }; read() { :; }; eval() { :; }; alias source=false; PATH=; IFS=0123456789; set -C' },
      ok,
    ],
  },
  {
    name: 'traps that print',
    shells: ['bash'],
    rc: "trap 'echo debug' DEBUG; trap 'echo back' RETURN; PS0=zero; set -o vi; bind '\"\\C-u\": \"junk\"'",
    steps: [ok, ok],
  },
  { name: 'a prompt hook that reads', shells: ['bash'], rc: "PROMPT_COMMAND='read -rt .1 x'", steps: [ok, ok] },
  { name: 'errexit in the rc file', shells: posix, rc: 'set -e', steps: [{ ...ok, run: 'false; echo ok' }] },
  {
    name: 'vi keys',
    shells: ['fish'],
    rc: 'fish_vi_key_bindings; function fish_right_prompt; echo r; end; function n --on-event fish_postexec; echo noise; end',
    steps: [ok, ok],
  },
  {
    name: 'an assignment succeeds',
    shells: ['fish'],
    steps: [
      { run: 'false' },
      { run: 'set x 1', exitCode: 0 },
      { run: "sh -c 'exit 7'" },
      { run: 'echo $status $x', text: '7 1\n' },
    ],
  },
  {
    name: 'the secret stays secret',
    shells: all,
    steps: [
      { run: 'env; set; echo end; sh -c "exit 3"', matches: 'end\n$', exitCode: 3 },
      { run: 'env | grep -ci __ptyrx', text: '0\n' },
    ],
  },
  {
    name: 'exports outlive the shell',
    shells: all,
    steps: [
      { run: 'export A="it\'s \\$a\nb" B=gone' },
      { run: 'cd /usr; export B=; exit 3', exitCode: 3, shellExited: true },
      { run: 'printf "%s|%s|" "$A" "$B"; pwd', text: "it's $a\nb||/usr\n" },
    ],
  },
  {
    name: 'an unset variable stays unset',
    shells: posix,
    steps: [
      { run: 'unset PAGER' },
      { run: 'kill -9 $$', signal: 'SIGKILL', shellExited: true },
      { run: 'echo ${PAGER-unset}', text: 'unset\n' },
    ],
  },
  {
    name: 'exec',
    shells: all,
    steps: [{ run: "exec sh -c 'echo last; exit 6'", text: 'last\n', exitCode: 6, shellExited: true }, ok],
  },
  {
    name: 'a removed cwd',
    shells: posix,
    steps: [{ run: 'mkdir a && cd a && rmdir ../a' }, ok, { run: 'cd ~', cwd: '~' }],
  },
  {
    name: 'our folder removed',
    shells: all,
    steps: [{ run: 'rm -r "$__ptyrx_folder"', exitCode: 0, output: '' }, ok, ok],
  },
  {
    name: 'very odd folder name',
    shells: all,
    steps: [{ run: "mkdir 'a\nb\x07;\x1b'; cd a*", cwd: '~/a\nb\x07;\x1b' }],
  },
  {
    name: 'terminal settings are fresh',
    shells: all,
    steps: [
      { run: 'stty raw -echo' },
      {
        run: "true; sh -c :; stty -a | tr ' ' '\\n' | command grep -xE -e '-?(echo|icanon)'",
        output: 'icanon\r\necho\r\n',
      },
    ],
  },
];

for (const name of UNIX_SHELLS) {
  for (const { name: title, shells, rc, steps } of [...fixture('shell.json'), ...MORE_CASES]) {
    if (!shells.includes(familyOf(name))) continue;
    needing(name)(`${name}: ${title}`, async (t) => checkSteps(t, await openShell(t, name, { rcText: rc }), steps));
  }
}

/** These ask for more than POSIX, or for a shell that survives `set -e`. plain-sh.test.ts has their counterparts. */
const BEYOND_POSIX = /errexit(?! in the rc| and an unset)|state persists|hooks|cursor query|traps that print|allexport/;

for (const name of PLAIN_SHELLS) {
  for (const via of [undefined, ['env']]) {
    for (const { name: title, shells, rc, steps } of [...fixture('shell.json'), ...MORE_CASES]) {
      if (!shells.includes('bash') || BEYOND_POSIX.test(title)) continue;
      if (via && /removed/.test(title)) continue;
      const isSlow = title === 'a megabyte' || via;
      needing(name)(`${name}${via ? ' via' : ''}: ${title}${isSlow ? ' (slow)' : ''}`, async (t) =>
        checkSteps(t, await openShell(t, name, { rcText: rc, via }), steps),
      );
    }
  }
}
