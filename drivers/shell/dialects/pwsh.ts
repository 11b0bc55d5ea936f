import type { Dialect } from './dialect.js';

// PowerShell takes typographic quotes as quotes too.
const quote = (text: string): string => `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`;

/** The script uses it too, for each command. */
const RECEIVE = `function global:__ptyrx_receive([string] $path) {
  $fifo = [IO.FileStream]::new($path, 'Open', 'Read', 'ReadWrite', 0)
  $all, $part = [IO.MemoryStream]::new(), [byte[]]::new(65536)
  try { do { $count = $fifo.Read($part, 0, $part.Length); $all.Write($part, 0, $count) } while ($count -and $part[$count - 1]) }
  finally { $fifo.Dispose() }
  if (-not $count) { [Environment]::Exit(1) }
  [Text.Encoding]::UTF8.GetString($all.GetBuffer(), 0, $all.Length - 1)
}`;

export const PWSH: Dialect = {
  name: 'pwsh',
  scripts: ['integration.ps1'],
  launch: (path, rc) => ({
    args: [
      '-NoLogo',
      ...(rc ? [] : ['-NoProfile']),
      '-NoExit',
      '-Command',
      `Remove-Module PSReadLine -ErrorAction Ignore; ${RECEIVE}; . ([scriptblock]::Create((__ptyrx_receive ${quote(path)})))`,
    ],
    env: { POWERSHELL_UPDATECHECK: 'Off' },
  }),
  assign: (name, value) => `$global:${name} = ${quote(value)}`,
  arm: '',
  reads: 'nothing',
  hearsSignalsLate: true,
};
