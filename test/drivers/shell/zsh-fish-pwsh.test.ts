import { setTimeout as sleep } from 'node:timers/promises';
import { needing } from '../../helpers/programs.js';
import { checkSteps, familyOf, openShell } from '../../helpers/shells.js';

const nonBlocking = (handle) => `perl -MFcntl -e 'fcntl(${handle}, F_SETFL, O_RDWR | O_NONBLOCK)'`;

/** What a command may do to its shell, after which the same shell must give exact results. */
const HABITS = {
  zsh: [
    'readonly ticket=1 code=1 cwd=1 fd=1 chunk=1 text=1 parts=1 line=1 end=1',
    'readonly TMOUT=900 HISTFILE=~/history precmd_functions zshexit_functions',
    'readonly IFS PATH',
    'emulate -R ksh',
    'FUNCNEST=1',
    'readonly FUNCNEST=9',
    'setopt ksh_arrays no_clobber all_export warn_create_global warn_nested_var no_aliases rc_quotes sh_word_split',
    'setopt no_unset ignore_braces sh_glob no_glob posix_builtins posix_aliases csh_junkie_quotes no_multios',
    'alias -g eval=x builtin=x bare=x :=x; alias -g -- --=x',
    'unsetopt zle; zle -D zle-line-init; bindkey -v; precmd_functions=(); unalias -a',
    'precmd() { : ${absent?} }',
    'exec </dev/null',
  ],
  fish: [
    'for name in math commandline bind printf exit source contains functions emit; function $name; end; end',
    'functions --erase __ptyrx_end __ptyrx_close __ptyrx_prompt __ptyrx_remember',
    'bind --erase --all; fish_vi_key_bindings',
    'abbr --add eval false; abbr --add --position anywhere set false',
  ],
  pwsh: [
    "Set-StrictMode -Version Latest; $ErrorActionPreference = 'Stop'",
    "'text','errors','tree','run','reader','ticket','exports','cwd','name','fifo','count','all','last' | % { New-Variable $_ 1 -Option Constant,AllScope }",
    "'Test-Path','Get-Command','Select-Object','Out-String','Out-Default' | % { Set-Item function:global:$_ { throw 'shadowed' } }",
    'function PSConsoleHostReadLine { "exit" }',
  ],
};
const KEEP = { zsh: 'V=kept', fish: 'set V kept', pwsh: "$V = 'kept'" };

for (const name of ['zsh', 'fish 3', 'fish 4', 'pwsh']) {
  const family = familyOf(name);

  for (const habit of HABITS[family]) {
    needing(name)(`${name}: results stay exact after ${habit}`, async (t) => {
      await checkSteps(t, await openShell(t, name), [
        { run: KEEP[family] },
        { run: habit, exitCode: 0, shellExited: false },
        { run: "sh -c 'exit 7'", exitCode: 7, text: '' },
        { run: 'echo $V', exitCode: 0, text: 'kept\n' },
        { run: "sh -c 'env | grep -c ^__ptyrx'", text: '0\n' },
        ...(family === 'zsh' ? [{ run: 'exit' }, { run: 'echo $V', text: 'kept\n' }] : []),
      ]);
    });
  }

  needing(name)(`${name}: a terminal that was left non-blocking blocks again`, async (t) => {
    const flag = "perl -MFcntl -e 'print map { fcntl($_, F_GETFL, 0) & O_NONBLOCK } STDIN, STDOUT, STDERR'";
    const steps = ['STDIN', 'STDOUT'].flatMap((handle) => [
      { run: nonBlocking(handle), exitCode: 0, shellExited: false },
      { run: flag, text: '000' },
    ]);
    await checkSteps(t, await openShell(t, name), steps);
  });

  if (family === 'pwsh') continue;

  needing(name)(`${name}: a background job that listens hears nothing`, async (t) => {
    const { shell } = await openShell(t, name);
    const listen = 'open F, ">up"; vec($in, 0, 1) = 1; select($in, undef, undef, undef); open F, ">heard"';
    await shell.run(`perl -e '${listen}' &`);
    await shell.run("sh -c 'until [ -e up ]; do sleep 0.01; done'");
    for (let round = 0; round < 20; round++) await shell.run('true');
    t.notRegex((await shell.run('ls')).text, /heard/);
  });

  needing(name)(`${name}: a prompt hook that a command adds runs`, async (t) => {
    const run =
      family === 'zsh'
        ? 'hook() { [[ -t 0 ]] && seen=yes }; precmd_functions+=(hook)'
        : 'function hook --on-event fish_prompt; set -g seen yes; end';
    await checkSteps(t, await openShell(t, name), [{ run }, { run: 'echo $seen', text: 'yes\n' }]);
  });
}

needing('zsh')('zsh: TMOUT does not end the shell', async (t) => {
  const { shell } = await openShell(t, 'zsh');
  await shell.run('readonly TMOUT=1 V=kept');
  // Nothing announces that a timer has not fired.
  await sleep(1300);
  t.is((await shell.run('echo $V')).text, 'kept\n');
});

needing('fish 3')('fish 3: text that was cut at a question never runs', async (t) => {
  const opened = await openShell(t, 'fish 3');
  for (const cut of ['echo first', 'echo second']) {
    const command = opened.shell.run('read -P "name? " answer');
    await command.wait({ pattern: 'name?', until: [] });
    command.type(`${cut}\x15me\r`);
    await command;
    await checkSteps(t, opened, [{ run: `contains '${cut}' $fish_killring; and echo $answer`, text: 'me\n' }]);
  }
});

for (const name of ['zsh', 'fish 3', 'fish 4']) {
  needing(name)(`${name}: commands start on a dumb terminal too`, async (t) => {
    const ok = { run: 'echo ok', text: 'ok\n' };
    await checkSteps(t, await openShell(t, name, { env: { TERM: 'dumb' } }), [ok, ok]);
  });
}

/** A user's rc file, a command that changes the shell, and one that shows the changes. */
const STATES = {
  zsh: {
    rcText: "GONE=1; readonly FIXED=1; gone() { :; }; alias went=:; emulate sh -c 'split() { set -- $1; echo $#; }'",
    change: `OUT=$'a\\'\\n\\0b'; L=(a 'b c'); typeset -gHA H=(k 'v w'); integer N=3; readonly R=r; path+=(/extra)
      f() { echo "f $1"; }; alias hi='echo hi'; alias -g UP='| tr a-z A-Z'; unset GONE; unfunction gone; unalias went
      zmodload zsh/mathfunc; set -- one 't wo'; umask 077; ulimit -St 500; setopt null_glob sh_word_split no_clobber`,
    show: `echo \${(q)OUT} $L[2] $H[k] \${(t)N} \${(t)R} $path[-1] $2 $((abs(-1))) \${GONE-unset} none*; f x; hi UP
      whence gone went; unsetopt sh_word_split; split 'a b'; setopt sh_word_split; umask; ulimit -St`,
    shown: /b c v w integer scalar-readonly \/extra t wo 1 unset\nf x\nHI\n2\n077\n500\n$/,
  },
  fish: {
    rcText: 'set -g GONE 1; function old; echo old; end',
    change: `set OUT "a'b"\\n; set L a 'b c'; function f; echo "f $argv"; end; alias hi 'echo hi'; set -e GONE
      function old; echo new; end; umask 077; ulimit -St 500`,
    show: 'echo $OUT $L[2] "[$GONE]"; f x; hi; old; umask; ulimit -St; env | grep -c ^OUT=',
    shown: /^a'b\n b c \[\]\nf x\nhi\nnew\n0077\n500\n0\n$/,
  },
  pwsh: {
    rcText: '$Gone = 1',
    change: `$Out = "a'b"; $L = 1, 'b c'; $H = @{ k = 2 }; function f($a) { "f $a" }; Set-Alias hi f; Remove-Variable Gone
      $ErrorActionPreference = 'Stop'`,
    show: '"$Out $($L[1]) $($H.k + 1) [$Gone] $ErrorActionPreference"; hi x',
    shown: /^a'b b c 3 \[\] Stop\nf x\n$/,
  },
};

for (const name of ['zsh', 'fish 3', 'fish 4', 'pwsh']) {
  const { rcText, change, show, shown } = STATES[familyOf(name)];

  needing(name)(
    `${name}: a job and a new shell have the shell's state${name === 'pwsh' ? ' (slow)' : ''}`,
    async (t) => {
      const { shell } = await openShell(t, name, { rcText });
      await shell.run(change);
      const { text } = await shell.run(show);
      t.regex(text, shown);
      await shell.run('exit');
      t.is((await shell.run(show)).text, text);
      t.is((await shell.run(show, { background: true })).text, text);
    },
  );
}

for (const name of ['fish 3', 'fish 4']) {
  needing(name)(`${name}: return ends a command, with its code`, async (t) => {
    const opened = await openShell(t, name);
    const { exitCode, text } = await opened.shell.run('return 4; echo on', { cwd: '/', env: { A: 'set' } });
    t.deepEqual([exitCode, text], [4, '']);
    await checkSteps(t, opened, [
      { run: 'set V kept; false; or return 3; echo on', exitCode: 3, text: '', shellExited: false, cwd: '~' },
      { run: 'echo $status $V $A; return 0', text: '3 kept\n' },
      { run: 'exit 5; return', exitCode: 5, shellExited: true },
    ]);
  });
}

for (const name of ['zsh', 'fish 3', 'fish 4']) {
  needing(name)(`${name}: an interrupt drops the rest of a command whose program catches SIGINT`, async (t) => {
    const { shell } = await openShell(t, name);
    const catcher = `perl -e '$| = 1; $SIG{INT} = sub { exit 0 }; print "up"; sleep 60'`;
    for (const before of name === 'zsh' ? ['true', "trap 'true mine' INT"] : ['true']) {
      await shell.run(before);
      for (const options of [{}, { cwd: '/' }]) {
        const command = shell.start(`${catcher}; echo RAN`, options);
        await command.wait({ pattern: 'up', until: [] });
        command.interrupt();
        const { text, exitCode } = await command.result;
        t.notRegex(text, /RAN/);
        t.not(exitCode, 0);
      }
    }
    if (name === 'zsh') t.regex((await shell.run('trap')).text, /true mine/);
  });

  needing(name)(`${name}: without a terminal, output has no notices about jobs`, async (t) => {
    const { shell } = await openShell(t, name);
    t.is((await shell.run("sh -c : &\nwait; echo '{}'", { tty: false })).output, '{}\n');
    if (name === 'zsh') t.is((await shell.run('[[ -o monitor ]]')).exitCode, 0);
  });
}
