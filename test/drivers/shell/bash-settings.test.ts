import test from 'ava';
import { bashVersion } from '../../helpers/programs.js';
import { checkSteps, openShell } from '../../helpers/shells.js';

const shadow = (names) => names.split(' ').map((name) => `function ${name} { ((0)); }`);

const SETTINGS = [
  'readonly status=1 value=1 line=1 ticket=1 hooks=1 exports=1 at=1 escaped=1 failures=1',
  'readonly TMOUT=900 HISTFILE PROMPT_COMMAND PS1 IFS',
  'readonly IFS=0123456789 TMOUT=900',
  'readonly REPLY=1',
  'unset PROMPT_COMMAND; readonly PROMPT_COMMAND',
  'set -k',
  'set -aCfu',
  'set -o posix',
  'set -t',
  'set -n',
  'FUNCNEST=1',
  'shopt -s extdebug nocasematch extglob nullglob',
  "set -T; trap 'echo debug >&2' DEBUG; exec 2>/dev/null",
  "trap 'echo back' RETURN",
  shadow('local return declare set unset export read printf eval source exec command : break trap').join('; '),
  shadow('builtin').join('; '),
  'alias builtin=false local=false return=false :=false set=false exec=false',
  'enable -n read printf eval source set return declare',
  'enable -n builtin',
  'ulimit -n 24',
  'umask 777',
  'exec </dev/null',
  'exec <&-',
];

const AFTERWARDS = [
  { run: 'true', output: '', exitCode: 0 },
  { run: "sh -c 'exit 7'", output: '', exitCode: 7 },
  { run: 'echo "$? $V" ERR', output: '7 kept ERR\r\n' },
  { run: 'false; [[ -t 0 ]] && echo on', output: 'on\r\n', shellExited: false },
];

for (const [where, via] of [['local'], ['via', ['env']]] as const) {
  for (const setting of SETTINGS) {
    test(`${where}: results are exact after ${setting}`, async (t) => {
      const opened = await openShell(t, 'bash', { via });
      await checkSteps(t, opened, [{ run: `V=kept; ${setting}`, shellExited: false }, ...AFTERWARDS]);
    });
  }

  test(`${where}: results are exact after an rc file with such settings`, async (t) => {
    const rcText = 'V=kept; readonly TMOUT=900 HISTFILE IFS; FUNCNEST=1; set -ak; alias builtin=false';
    await checkSteps(t, await openShell(t, 'bash', { via, rcText }), AFTERWARDS);
  });

  test(`${where}: options stay on for later commands, and touch nothing of ours`, async (t) => {
    await checkSteps(t, await openShell(t, 'bash', { via }), [
      { run: 'set -ak; FUNCNEST=1; f() { false; echo in; }; g() { f; }' },
      { run: `: ${'x'.repeat(140_000)}; A=1; printenv A B B=2`, text: '1\n2\n' },
      { run: 'env | grep -c __ptyrx_', text: '0\n' },
      { run: 'f', text: 'in\n' },
      // FUNCNEST came with bash 4.
      { run: 'g', matches: bashVersion() < 4 ? '^in' : 'nesting level' },
      { run: 'set -v' },
      { run: 'echo a', text: 'echo a\na\n' },
    ]);
  });
}
