# ptyrx's side of an interactive PowerShell 7. docs/architecture.md explains the exchange.
# Before this come the __ptyrx_ settings.

$global:__ptyrx_ticket = 0
$global:__ptyrx_status = 0
$global:__ptyrx_phase = 'starting'
$global:__ptyrx_saved_exports = ''
$global:__ptyrx_tty = [IO.FileStream]::new($__ptyrx_mark_tty, 'Open', 'Write', 'ReadWrite', 0)

# .NET aborts when it reads a terminal that a program has left non-blocking. Its own shim for fcntl is declared here
# without Add-Type, whose compiler takes a second to load.
$global:__ptyrx_native = [Reflection.Emit.AssemblyBuilder]::DefineDynamicAssembly(
    [Reflection.AssemblyName]::new('ptyrx'), 'Run').DefineDynamicModule('ptyrx').DefineType('PtyrxNative', 'Public')
$global:__ptyrx_native.DefinePInvokeMethod('SetNonBlocking', 'libSystem.Native', 'SystemNative_FcntlSetIsNonBlocking',
    'Public, Static', 'Standard', [int], [type[]] ([IntPtr], [int]), 'Cdecl', 'Ansi').SetImplementationFlags('PreserveSig')
$global:__ptyrx_native = $global:__ptyrx_native.CreateType()

function global:__ptyrx_mark([string] $__ptyrx_content) {
    $global:__ptyrx_tty.Write([Text.Encoding]::UTF8.GetBytes("`e]633;$__ptyrx_content;$global:__ptyrx_nonce`a"))
}

# Tells the host where we are, and waits until it lets us go on.
function global:__ptyrx_pause([string] $__ptyrx_state) {
    $global:__ptyrx_ticket++
    __ptyrx_mark "P;$__ptyrx_state=$global:__ptyrx_ticket"
    if (-not [IO.File]::Exists("$global:__ptyrx_folder/go")) { return $false }
    $__ptyrx_reader = [IO.StreamReader]::new([IO.FileStream]::new("$global:__ptyrx_folder/go", 'Open', 'Read', 'ReadWrite', 0))
    try {
        while ($null -ne ($__ptyrx_answer = $__ptyrx_reader.ReadLine())) {
            if ($__ptyrx_answer -eq "$global:__ptyrx_ticket") { return $true }
        }
        return $false
    } finally { $__ptyrx_reader.Dispose() }
}

function global:__ptyrx_remember {
    $__ptyrx_variables = (__ptyrx_print_state) -join "`n"
    if ($__ptyrx_variables -cne $global:__ptyrx_saved_exports -and [IO.File]::Exists("$global:__ptyrx_folder/exports")) {
        $__ptyrx_fifo = [IO.FileStream]::new("$global:__ptyrx_folder/exports", 'Open', 'Write', 'ReadWrite', 0)
        try { $__ptyrx_fifo.Write([Text.Encoding]::UTF8.GetBytes("`0$__ptyrx_variables`0end`0")) } finally { $__ptyrx_fifo.Dispose() }
        $global:__ptyrx_saved_exports = $__ptyrx_variables
    }
    $__ptyrx_cwd = $ExecutionContext.SessionState.Path.CurrentFileSystemLocation.ProviderPath
    __ptyrx_mark ('P;Cwd=' + $__ptyrx_cwd.Replace('\', '\\').Replace(';', '\x3b').Replace("`e", '\x1b').Replace("`a", '\x07').Replace("`n", '\x0a'))
}

function global:__ptyrx_ends_in_program {
    $__ptyrx_last = $global:__ptyrx_statements[-1]
    if ($__ptyrx_last -isnot [Management.Automation.Language.PipelineAst]) { return $false }
    $__ptyrx_call = $__ptyrx_last.PipelineElements[-1]
    $__ptyrx_name = if ($__ptyrx_call -is [Management.Automation.Language.CommandAst]) { $__ptyrx_call.GetCommandName() }
    $__ptyrx_name -and @(Microsoft.PowerShell.Core\Get-Command $__ptyrx_name -ErrorAction Ignore; $null)[0] -is [Management.Automation.ApplicationInfo]
}

# $LASTEXITCODE outlives the program that set it, so it counts only when the failure is not a cmdlet's.
function global:__ptyrx_judge([bool] $__ptyrx_succeeded) {
    $__ptyrx_cmdletFailed = $global:Error.Count -gt 0 -and -not [object]::ReferenceEquals($global:Error[0], $global:__ptyrx_last_error)
    $__ptyrx_programFailed = $ExecutionContext.SessionState.PSVariable.GetValue('global:LASTEXITCODE')
    $global:__ptyrx_status = if ($__ptyrx_succeeded) { 0 } elseif ($__ptyrx_programFailed -and (-not $__ptyrx_cmdletFailed -or (__ptyrx_ends_in_program))) { $global:LASTEXITCODE } else { 1 }
}

function global:__ptyrx_start {
    $global:__ptyrx_status = $null
    $global:__ptyrx_last_error = if ($global:Error.Count -gt 0) { $global:Error[0] }
    $global:__ptyrx_phase = 'running'
    __ptyrx_mark C
}

function global:__ptyrx_fail($__ptyrx_record) {
    $global:__ptyrx_status = 1
    $Host.UI.WriteErrorLine(($__ptyrx_record | Microsoft.PowerShell.Utility\Out-String).TrimEnd())
}

# This also runs when SIGINT or `exit` stops the command. Whatever ends it without a verdict counts as an interrupt.
function global:__ptyrx_close {
    $null = $global:__ptyrx_native::SetNonBlocking([IntPtr]::Zero, 0)
    if ($global:__ptyrx_phase -eq 'running') { __ptyrx_mark "D;$($global:__ptyrx_status ?? 130)" }
    # A command may have replaced it, as importing PSReadLine does.
    $function:global:PSConsoleHostReadLine = $function:__ptyrx_read_line
    __ptyrx_remember
    __ptyrx_mark 'P;Writer=prompt'
    $global:__ptyrx_phase = 'closed'
}

# For a command that has its own cwd. Hooks hang on the change of location, or on the prompt.
function global:__ptyrx_visit([string] $__ptyrx_path) {
    __ptyrx_mark 'P;Writer=hooks'
    try {
        Microsoft.PowerShell.Management\Set-Location -LiteralPath $__ptyrx_path -ErrorAction Stop
        $__ptyrx_code = $ExecutionContext.SessionState.PSVariable.GetValue('global:LASTEXITCODE')
        try { $null = prompt 6>$null } catch {}
        $global:LASTEXITCODE = $__ptyrx_code
    } finally { __ptyrx_mark 'P;Writer=others' }
}

# The console host calls this for each line, in place of a line editor. So nothing is typed.
function global:__ptyrx_read_line {
    if ($global:__ptyrx_phase -ne 'closed') { __ptyrx_close }
    $null = __ptyrx_pause Idle
    if (-not (__ptyrx_pause Ready)) { [Environment]::Exit(1) }
    $__ptyrx_text = __ptyrx_receive "$global:__ptyrx_folder/command"

    $__ptyrx_errors = $null
    $__ptyrx_tree = [Management.Automation.Language.Parser]::ParseInput($__ptyrx_text, [ref] $null, [ref] $__ptyrx_errors)
    $__ptyrx_run = if ($__ptyrx_errors) {
        $global:__ptyrx_block = [Management.Automation.ParseException]::new($__ptyrx_errors).Message
        '__ptyrx_fail $__ptyrx_block'
    } else {
        $global:__ptyrx_statements = if ($__ptyrx_tree.EndBlock) { , $__ptyrx_tree.EndBlock.Statements }
        # Nothing may follow a named block, such as `process { }`.
        $global:__ptyrx_block = if ($__ptyrx_tree.EndBlock -and $__ptyrx_tree.EndBlock.Unnamed) { "$__ptyrx_text`n`n__ptyrx_judge `$?" } else { $__ptyrx_text }
        # The loop is for a stray `break` to leave.
        'do { . ([scriptblock]::Create($__ptyrx_block)) | Microsoft.PowerShell.Core\Out-Default } while ($false); $__ptyrx_status ??= 0'
    }
    "try { __ptyrx_start; $__ptyrx_run } catch { __ptyrx_fail `$_ } finally { __ptyrx_close }"
}

$function:global:PSConsoleHostReadLine = $function:__ptyrx_read_line
__ptyrx_mark 'P;Screen=clear'
if (-not $__ptyrx_rc) { function global:prompt { '$ ' } }
__ptyrx_mark 'P;Rc=end'
. ([scriptblock]::Create($__ptyrx_pagers))
$global:__ptyrx_first = __ptyrx_items
if ($__ptyrx_exports) {
    foreach ($__ptyrx_name in @([Environment]::GetEnvironmentVariables().Keys)) { Remove-Item -LiteralPath "env:$__ptyrx_name" }
    . ([scriptblock]::Create($__ptyrx_exports))
}
. ([scriptblock]::Create($__ptyrx_last_steps))
Remove-Variable __ptyrx_exports
