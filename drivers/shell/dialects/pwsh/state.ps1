# Prints the session's variables, functions and aliases as a script for a new PowerShell.

$global:__ptyrx_own_names = '^(__ptyrx_.*|PSConsoleHostReadLine|[?^$_]|args|input|foreach|switch|PWD|Error|LASTEXITCODE|Matches|MyInvocation|PSBoundParameters|PSItem|StackTrace)$'

# What a new session has anyway, by the path of each item.
$global:__ptyrx_first = @{}

function global:__ptyrx_quote([string] $__ptyrx_value) {
    "'" + [Management.Automation.Language.CodeGeneration]::EscapeSingleQuotedStringContent($__ptyrx_value) + "'"
}

# Any other object would come back as a copy of its properties, without its methods.
function global:__ptyrx_is_data($__ptyrx_value, [int] $__ptyrx_depth) {
    if ($null -eq $__ptyrx_value -or $__ptyrx_value -is [string] -or $__ptyrx_value -is [ValueType]) { return $true }
    $__ptyrx_parts = if ($__ptyrx_value -is [Collections.IDictionary]) { , $__ptyrx_value.get_Values() }
    elseif ($__ptyrx_value -is [Collections.IList]) { , $__ptyrx_value }
    elseif ($__ptyrx_value -is [Management.Automation.PSCustomObject]) { , @($__ptyrx_value.PSObject.Properties.ForEach('Value')) }
    else { return $false }
    if ($__ptyrx_depth -eq 0 -or @($__ptyrx_parts).Count -gt 10000) { return $false }
    foreach ($__ptyrx_part in $__ptyrx_parts) { if (-not (__ptyrx_is_data $__ptyrx_part ($__ptyrx_depth - 1))) { return $false } }
    $true
}

function global:__ptyrx_items {
    $__ptyrx_items = @{}
    foreach ($__ptyrx_drive in 'variable', 'function', 'alias') {
        foreach ($__ptyrx_item in $ExecutionContext.InvokeProvider.ChildItem.Get("${__ptyrx_drive}:", $false)) {
            if ($__ptyrx_item.Name -match $global:__ptyrx_own_names -or $__ptyrx_item.ModuleName) { continue }
            $__ptyrx_path = "${__ptyrx_drive}:$($__ptyrx_item.Name)"
            if ($__ptyrx_drive -eq 'variable') { $__ptyrx_items[$__ptyrx_path] = $__ptyrx_item.Value }
            elseif ($__ptyrx_item.CommandType -eq 'Filter') { $__ptyrx_items[$__ptyrx_path] = "process {$($__ptyrx_item.Definition)}" }
            else { $__ptyrx_items[$__ptyrx_path] = $__ptyrx_item.Definition }
        }
    }
    $__ptyrx_items
}

function global:__ptyrx_print_state {
    foreach ($__ptyrx_entry in [Environment]::GetEnvironmentVariables().GetEnumerator()) {
        "[Environment]::SetEnvironmentVariable($(__ptyrx_quote $__ptyrx_entry.Key), $(__ptyrx_quote $__ptyrx_entry.Value))"
    }
    $__ptyrx_items = __ptyrx_items
    foreach ($__ptyrx_path in $global:__ptyrx_first.Keys) {
        if (-not $__ptyrx_items.ContainsKey($__ptyrx_path)) { "Remove-Item -Force -ErrorAction Ignore -LiteralPath $(__ptyrx_quote $__ptyrx_path)" }
    }
    foreach ($__ptyrx_path in $__ptyrx_items.Keys) {
        $__ptyrx_value = $__ptyrx_items[$__ptyrx_path]
        # A collection can change in place.
        $__ptyrx_isFirst = $global:__ptyrx_first.ContainsKey($__ptyrx_path) -and [object]::Equals($global:__ptyrx_first[$__ptyrx_path], $__ptyrx_value)
        if ($__ptyrx_isFirst -and $__ptyrx_value -isnot [hashtable] -and $__ptyrx_value -isnot [array]) { continue }
        $__ptyrx_source = if ($__ptyrx_value -is [string]) { __ptyrx_quote $__ptyrx_value }
        elseif ($__ptyrx_value -is [scriptblock]) { "{$__ptyrx_value}" }
        elseif ($__ptyrx_value -is [enum]) { "[$($__ptyrx_value.GetType().FullName)] '$__ptyrx_value'" }
        elseif (__ptyrx_is_data $__ptyrx_value 8) { "[Management.Automation.PSSerializer]::Deserialize($(__ptyrx_quote ([Management.Automation.PSSerializer]::Serialize($__ptyrx_value, 8))))" }
        if ($__ptyrx_source -and $__ptyrx_value -is [array]) { $__ptyrx_source = "[$($__ptyrx_value.GetType().FullName)] $__ptyrx_source" }
        if ($__ptyrx_source) { "try { Microsoft.PowerShell.Management\Set-Item -Force -ErrorAction Ignore -LiteralPath $(__ptyrx_quote $__ptyrx_path) -Value ($__ptyrx_source) } catch {}" }
        elseif (-not $__ptyrx_isFirst) { "#ptyrx-not-carried the object in $($__ptyrx_path -replace '^variable:', '$$' -replace '\s', ' ')" }
    }
}
