// The main job, for each toolchain to run with the ptyrx that it has loaded.
module.exports = async function job(
  { commands, fromPty, Shell, Terminal, toGif, toPng, xtermjs },
  { lastValueFrom, Observable },
  assert,
) {
  const shell = await Shell.open({ shell: 'bash' });
  try {
    const failed = await shell.run('echo café 界; (exit 3)');
    assert.equal(`${failed.exitCode} ${failed.text}`, '3 café 界\n');
    const question = shell.run('read -p "Name? " name; echo "hello $name"');
    assert.equal((await question.wait()).text, 'Name? ');
    question.write('Ada\n');
    assert.match((await question).text, /hello Ada\n$/);
    assert.equal((await shell.run('sleep 600', { timeoutMs: 50 })).signal, 'SIGINT');
    assert.match((await shell.run('seq 20000')).text, /^1\n2\n.*\n20000\n$/s);
    const piped = await shell.run('wc -c >&2', { stdin: Buffer.alloc(300_000), stderr: 'separate' });
    assert.equal(piped.stderr.trim(), '300000');
  } finally {
    await shell.close();
  }

  const terminal = await Terminal.launch('cat', [], { emulator: xtermjs });
  try {
    await terminal.type('界x\n');
    assert.equal((await terminal.waitForText('x')).x, 2);
    await assert.rejects(toPng(terminal.screen), /npm install @resvg\/resvg-js/);
    await assert.rejects(toGif([terminal.screen]), /npm install @resvg\/resvg-js gifenc/);
  } finally {
    await terminal.close();
  }

  const bytes$ = fromPty('printf', ['\\033]133;C\\007out\\033]133;D;7\\007']);
  assert.ok(bytes$ instanceof Observable, "it uses the program's own RxJS");
  assert.equal((await lastValueFrom(bytes$.pipe(commands()))).exitCode, 7);
};
