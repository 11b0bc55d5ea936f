import type { Dialect } from '../dialect.js';
import { quotePwsh } from '../quoting.js';
import { wrapPwsh } from './wrapper.js';

/** The script uses it too, for each command. */
const RECEIVE = `function global:__ptyrx_receive([string] $__ptyrx_path) {
  $__ptyrx_fifo = [IO.FileStream]::new($__ptyrx_path, 'Open', 'Read', 'ReadWrite', 0)
  $__ptyrx_all, $__ptyrx_part = [IO.MemoryStream]::new(), [byte[]]::new(65536)
  try { do { $__ptyrx_count = $__ptyrx_fifo.Read($__ptyrx_part, 0, $__ptyrx_part.Length); $__ptyrx_all.Write($__ptyrx_part, 0, $__ptyrx_count) } while ($__ptyrx_count -and $__ptyrx_part[$__ptyrx_count - 1]) }
  finally { $__ptyrx_fifo.Dispose() }
  if (-not $__ptyrx_count) { [Environment]::Exit(1) }
  [Text.Encoding]::UTF8.GetString($__ptyrx_all.GetBuffer(), 0, $__ptyrx_all.Length - 1)
}`;

export const PWSH: Dialect = {
  name: 'pwsh',
  scripts: ['dialects/pwsh/state.ps1', 'dialects/pwsh/integration.ps1'],
  launch: (path, { rc, login }) => ({
    args: [
      ...(login ? ['-Login'] : []),
      '-NoLogo',
      ...(rc ? [] : ['-NoProfile']),
      '-NoExit',
      '-Command',
      `Remove-Module PSReadLine -ErrorAction Ignore; ${RECEIVE}; . ([scriptblock]::Create((__ptyrx_receive ${quotePwsh(path)})))`,
    ],
    env: { POWERSHELL_UPDATECHECK: 'Off' },
  }),
  assign: (name, value) => `$global:${name} = ${quotePwsh(value)}`,
  export: (name, value) => `$env:${name} = ${quotePwsh(value)}`,
  changeTo: (folder) => `Set-Location -LiteralPath ${quotePwsh(folder)} -ErrorAction Ignore`,
  wrap: wrapPwsh,
  cannotPipe: true,
  arm: '',
  reads: 'nothing',
  hearsSignalsLate: true,
};
