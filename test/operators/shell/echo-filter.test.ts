import test from 'ava';
import { PatternSearch } from '../../../operators/shell/pattern-search.js';

for (const [title, typed, pattern, echo, output] of [
  ['a whole line', 'print("DONE")\n', 'DONE', ['>>> print("DONE")\n', ''], 'DONE\n'],
  ['a line that is half typed', 'print("DONE")\n', 'DONE', ['', '>>> print("DONE'], '>>> print("DONE")\nDONE\n'],
  ['the prompt before it', 'f()\n', '>>> ', ['>>> f()\n', ''], '>>> '],
  ['a line that the program repeats', 'hello\n', 'hello', ['hello\n', ''], 'hello\n'],
  ['a line that is echoed twice', 'a()\nb("X")\n', 'X', ['>>> a()\nb("X")\n>>> b("X")\n', ''], 'X\n'],
  ['a key that has no echo', 'y', 'ready', ['', ''], 'ready\n'],
]) {
  test(`a pattern matches the output and not the echo: ${title}`, (t) => {
    const search = new PatternSearch(pattern, typed);
    t.deepEqual([search.finds(...echo), search.finds(output, '')], [false, true]);
  });
}
