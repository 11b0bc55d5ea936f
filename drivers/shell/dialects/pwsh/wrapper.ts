import { quotePwsh as quote } from '../quoting.js';
import { cannotEnter, explicitPath, type Wrapping } from '../wrapper.js';

/** Each `undo` runs however the command ends, provided that its `apply` has got to its end. */
interface Step {
  readonly apply: string;
  readonly undo: string;
}

/** PowerShell has no `<`, and its pipeline would re-encode bytes. So the process's own descriptor 0 is replaced. */
const DECLARE_LIBC = `if (-not $ExecutionContext.SessionState.PSVariable.GetValue('global:__ptyrx_libc')) {
  $global:__ptyrx_libc = & {
    $type = [Reflection.Emit.AssemblyBuilder]::DefineDynamicAssembly([Reflection.AssemblyName]::new('ptyrx-libc'), 'Run').DefineDynamicModule('libc').DefineType('PtyrxLibc', 'Public')
    $type.DefinePInvokeMethod('Replace', 'libc', 'dup2', 'Public, Static', 'Standard', [int], [type[]] ([int], [int]), 'Cdecl', 'Ansi').SetImplementationFlags('PreserveSig')
    $type.DefinePInvokeMethod('Copy', 'libSystem.Native', 'SystemNative_Dup', 'Public, Static', 'Standard', [IntPtr], [type[]] @([IntPtr]), 'Cdecl', 'Ansi').SetImplementationFlags('PreserveSig')
    $type.CreateType()
  }
  $global:__ptyrx_keyboard = [int] $global:__ptyrx_libc::Copy([IntPtr]::Zero)
}`;

export function wrapPwsh(text: string, { cwd, env, stdinPath, copiesStdin, stderrPath }: Wrapping): string {
  const steps: Step[] = [];
  if (cwd !== undefined || env !== undefined) steps.push(enter(cwd));
  if (env !== undefined) steps.push(setVariables(env));
  if (stdinPath !== undefined) steps.push(readFrom(stdinPath, copiesStdin));
  const wrapped = steps.reduceRight(
    (inner, { apply, undo }) => `${apply}\ntry {\n${inner}\n} finally { ${undo} }`,
    run(text, stderrPath),
  );
  // The text has been judged, and `return` keeps the script from judging our own last step.
  return `${wrapped}\nreturn`;
}

function run(text: string, stderrPath: string | undefined): string {
  const parse = `$__ptyrx_inner = [scriptblock]::Create(${quote(text)})
if ($__ptyrx_inner.Ast.EndBlock -and $__ptyrx_inner.Ast.EndBlock.Unnamed) {
  $global:__ptyrx_statements = $__ptyrx_inner.Ast.EndBlock.Statements
  $__ptyrx_inner = [scriptblock]::Create($__ptyrx_inner.Ast.Extent.Text + "\`n\`n__ptyrx_judge \`$?")
}`;
  const parsed = `try { ${parse} } catch { throw $_.Exception.InnerException }`;
  if (stderrPath === undefined) return `${parsed}\n. $__ptyrx_inner`;
  return `try { ${parsed}\n. $__ptyrx_inner 2>${quote(stderrPath)} }
catch { $global:__ptyrx_status = 1; $_ | Microsoft.PowerShell.Utility\\Out-File -LiteralPath ${quote(stderrPath)} }`;
}

function enter(cwd: string | undefined): Step {
  const go = (path: string): string => `Microsoft.PowerShell.Management\\Set-Location -LiteralPath ${path}`;
  const change =
    cwd === undefined
      ? ''
      : `try { __ptyrx_visit ${quote(explicitPath(cwd))} }
catch { $global:__ptyrx_status = 1; $Host.UI.WriteErrorLine(${quote(cannotEnter(cwd))}); return }`;
  return {
    apply: `$global:__ptyrx_place = $PWD.Path\n${change}`,
    undo: `if ($PWD.Path -cne $global:__ptyrx_place) { ${go('$global:__ptyrx_place')} -ErrorAction Ignore }`,
  };
}

function setVariables(env: NonNullable<Wrapping['env']>): Step {
  const names = Object.keys(env);
  return {
    apply: [
      `$global:__ptyrx_values = [object[]]::new(${names.length})`,
      ...Object.entries(env).map(
        ([name, value], at) =>
          `$global:__ptyrx_values[${at}] = $env:${name}; $env:${name} = ${value === undefined ? '$null' : quote(value)}`,
      ),
    ].join('\n'),
    undo: names.map((name, at) => `$env:${name} = $global:__ptyrx_values[${at}]`).join('; '),
  };
}

function readFrom(path: string, isCopied = false): Step {
  const copier = `[Diagnostics.ProcessStartInfo]::new('/bin/cat', [string[]] @(${quote(path)}))`;
  const [stream, handle] = isCopied
    ? [
        `& { $start = ${copier}; $start.RedirectStandardOutput = $true; [Diagnostics.Process]::Start($start).StandardOutput.BaseStream }`,
        'SafePipeHandle',
      ]
    : [`[IO.FileStream]::new(${quote(path)}, 'Open', 'Read', 'ReadWrite', 0)`, 'SafeFileHandle'];
  return {
    apply: `${DECLARE_LIBC}
$global:__ptyrx_console = [Console]::In
$global:__ptyrx_input = ${stream}
[Console]::SetIn([IO.StreamReader]::new($global:__ptyrx_input))
$null = $global:__ptyrx_libc::Replace([int] $global:__ptyrx_input.${handle}.DangerousGetHandle(), 0)`,
    undo: '$null = $global:__ptyrx_libc::Replace($global:__ptyrx_keyboard, 0); [Console]::SetIn($global:__ptyrx_console); $global:__ptyrx_input.Dispose()',
  };
}
