# ptyrx's side of an interactive PowerShell 7. docs/architecture.md explains the exchange.
# Before this come the __ptyrx_ settings.

$global:__ptyrx_ticket = 0
$global:__ptyrx_status = 0
$global:__ptyrx_phase = 'starting'
$global:__ptyrx_saved_exports = ''
$global:__ptyrx_tty = [IO.FileStream]::new('/dev/tty', 'Open', 'Write', 'ReadWrite', 0)

function global:__ptyrx_mark([string] $content) {
    $global:__ptyrx_tty.Write([Text.Encoding]::UTF8.GetBytes("`e]633;$content;$global:__ptyrx_nonce`a"))
}

# Tells the host where we are, and waits until it lets us go on.
function global:__ptyrx_pause([string] $state) {
    $global:__ptyrx_ticket++
    __ptyrx_mark "P;$state=$global:__ptyrx_ticket"
    if (-not [IO.File]::Exists("$global:__ptyrx_folder/go")) { return $false }
    $reader = [IO.StreamReader]::new([IO.FileStream]::new("$global:__ptyrx_folder/go", 'Open', 'Read', 'ReadWrite', 0))
    try {
        while ($null -ne ($ticket = $reader.ReadLine())) {
            if ($ticket -eq "$global:__ptyrx_ticket") { return $true }
        }
        return $false
    } finally { $reader.Dispose() }
}

function global:__ptyrx_remember {
    $exports = -join $(foreach ($entry in [Environment]::GetEnvironmentVariables().GetEnumerator()) {
        $name, $value = $entry.Key, $entry.Value |
            & { process { [Management.Automation.Language.CodeGeneration]::EscapeSingleQuotedStringContent($_) } }
        "[Environment]::SetEnvironmentVariable('$name', '$value')`n"
    })
    if ($exports -cne $global:__ptyrx_saved_exports -and [IO.File]::Exists("$global:__ptyrx_folder/exports")) {
        $fifo = [IO.FileStream]::new("$global:__ptyrx_folder/exports", 'Open', 'Write', 'ReadWrite', 0)
        try { $fifo.Write([Text.Encoding]::UTF8.GetBytes("`0$exports`0end`0")) } finally { $fifo.Dispose() }
        $global:__ptyrx_saved_exports = $exports
    }
    $cwd = $ExecutionContext.SessionState.Path.CurrentFileSystemLocation.ProviderPath
    __ptyrx_mark ('P;Cwd=' + $cwd.Replace('\', '\\').Replace(';', '\x3b').Replace("`e", '\x1b').Replace("`a", '\x07').Replace("`n", '\x0a'))
}

function global:__ptyrx_ends_in_program {
    $last = $global:__ptyrx_statements[-1]
    if ($last -isnot [Management.Automation.Language.PipelineAst]) { return $false }
    $call = $last.PipelineElements[-1]
    $name = if ($call -is [Management.Automation.Language.CommandAst]) { $call.GetCommandName() }
    $name -and (Get-Command $name -ErrorAction Ignore | Select-Object -First 1) -is [Management.Automation.ApplicationInfo]
}

# $LASTEXITCODE outlives the program that set it, so it counts only when the failure is not a cmdlet's.
function global:__ptyrx_judge([bool] $succeeded) {
    $cmdletFailed = $global:Error.Count -gt 0 -and -not [object]::ReferenceEquals($global:Error[0], $global:__ptyrx_last_error)
    $programFailed = (Test-Path variable:global:LASTEXITCODE) -and $global:LASTEXITCODE
    $global:__ptyrx_status = if ($succeeded) { 0 } elseif ($programFailed -and (-not $cmdletFailed -or (__ptyrx_ends_in_program))) { $global:LASTEXITCODE } else { 1 }
}

function global:__ptyrx_start {
    $global:__ptyrx_status = $null
    $global:__ptyrx_last_error = if ($global:Error.Count -gt 0) { $global:Error[0] }
    $global:__ptyrx_phase = 'running'
    __ptyrx_mark C
}

function global:__ptyrx_fail($record) {
    $global:__ptyrx_status = 1
    $Host.UI.WriteErrorLine(($record | Out-String).TrimEnd())
}

# This also runs when SIGINT or `exit` stops the command. Whatever ends it without a verdict counts as an interrupt.
function global:__ptyrx_close {
    if ($global:__ptyrx_phase -eq 'running') { __ptyrx_mark "D;$($global:__ptyrx_status ?? 130)" }
    __ptyrx_remember
    $global:__ptyrx_phase = 'closed'
}

# The console host calls this for each line, in place of a line editor. So nothing is typed.
function global:PSConsoleHostReadLine {
    if ($global:__ptyrx_phase -ne 'closed') { __ptyrx_close }
    $null = __ptyrx_pause Idle
    if (-not (__ptyrx_pause Ready)) { [Environment]::Exit(1) }
    $text = __ptyrx_receive "$global:__ptyrx_folder/command"

    $errors = $null
    $tree = [Management.Automation.Language.Parser]::ParseInput($text, [ref] $null, [ref] $errors)
    $run = if ($errors) {
        $global:__ptyrx_block = [Management.Automation.ParseException]::new($errors).Message
        '__ptyrx_fail $__ptyrx_block'
    } else {
        $global:__ptyrx_statements = if ($tree.EndBlock) { , $tree.EndBlock.Statements }
        # Nothing may follow a named block, such as `process { }`.
        $global:__ptyrx_block = if ($tree.EndBlock -and $tree.EndBlock.Unnamed) { "$text`n`n__ptyrx_judge `$?" } else { $text }
        # The loop is for a stray `break` to leave.
        'do { . ([scriptblock]::Create($__ptyrx_block)) | Out-Default } while ($false); $__ptyrx_status ??= 0'
    }
    "try { __ptyrx_start; $run } catch { __ptyrx_fail `$_ } finally { __ptyrx_close }"
}

__ptyrx_mark 'P;Screen=clear'
if (-not $__ptyrx_rc) { function global:prompt { '$ ' } }
if ($__ptyrx_exports) {
    foreach ($name in @([Environment]::GetEnvironmentVariables().Keys)) { Remove-Item -LiteralPath "env:$name" }
    . ([scriptblock]::Create($__ptyrx_exports))
}
Remove-Variable __ptyrx_exports
