# lazygit stages a file and commits it.
Set Isolate true
Set Columns 120
Set Rows 30
Set WaitTimeout 30s
Env LG_CONFIG_FILE "../lazygit.yml"
Run `echo '{disableStartupPopups: true, update: {method: never}, git: {autoFetch: false}}' > lazygit.yml && git init -q project && cd project && git config user.name Test && git config user.email test@example.com && echo 'Buy milk' > notes.txt && lazygit`

Expect pane "Files" row 0 "?? notes.txt"
Expect pane "Unstaged changes" "+Buy milk"

Space
Expect pane "Files" row 0 /A +notes\.txt/
Expect pane "Staged changes" "+Buy milk"

Type "c"
Expect "Commit summary"
Type "Add notes" Enter
Expect pane "Commits" "Add notes"
Expect not pane "Files" "notes.txt"

Type "q"
Expect exit 0
