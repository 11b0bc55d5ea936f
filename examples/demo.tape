# A test of vim that is also the README's animation. Run `ptyrx test` or `ptyrx play` on it, at the top of the clone.
Output docs/demo.svg
Set Width 760
Set Height 280
Set Padding 12
Set FontSize 16
Set WindowBar Colorful
Set BorderRadius 8
Set CursorBlink false
Set Theme { "background": "#1c1c1c" }
Set Isolate true

Hide
Run "vim --clean -n -c 'colorscheme habamax | set number laststatus=2 filetype=conf' greet.tape"
Expect row -2 "greet.tape"
Show

Type "iOutput demo.gif" Enter
Type 'Run "bin/greet"' Enter
Type 'Expect "Name?"' Enter
Type 'Type "Ada" Enter' Enter
Type 'Expect "Hello, Ada"'
Expect row -1 "-- INSERT --"
Escape
Expect not "-- INSERT --"
Type ":w" Enter
Expect /5L, \d+B written/
Sleep 2s

Hide
Type ":q" Enter
Expect exit 0
