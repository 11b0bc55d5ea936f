# fzf filters its input, and prints the choice.
Set Isolate true
Set Columns 60
Set Rows 12
Set WaitTimeout 30s
Run "seq -f 'task %g' 100 | fzf --no-unicode --no-scrollbar --no-sort"

Expect row -2 "100/100"
Expect row -3 "> task 1"

Type "7"
Expect row -2 "19/100"
Expect not /task 2\b/
Up
Expect "> task 17"

Resize 40 8
Expect row -1 "> 7"
Type "2"
Expect row -2 "1/100"
Expect "> task 72"

Press "Enter"
Expect exit 0
Snapshot "choice"
