/** Past this, a line is data and not a message. */
const MAX_JUDGED_CHARACTERS = 600;
/** Cheap, and true of every line that the patterns below can match. */
const HINT = /rr|RR|fatal|FA|xception|^E |^not ok|panic|raceback|undefined ref|fault|\*\*\*|not found|[✗✘✖×]/;

/** A name that only has the word in it, such as `error.c` or `test_errors`, is none of these. */
const ERROR = new RegExp(
  [
    // Compilers: `error:`, `error[E0308]:`, `error TS2322:`, `fatal:`.
    String.raw`(?:^|[\s:])(?:[Ee]rror|[Ff]atal)(?:\[\w+\]| [A-Z]+\d+)?:`,
    // Exceptions, and pytest's explanations.
    String.raw`^\s*(?:Uncaught |Caused by: )?[\w.$]*(?:Error|Exception)(?::| \[|$)|^Traceback |^E {2,}\S`,
    // Test runners and loggers.
    String.raw`(?:^|[\s[])(?:FAIL|FAILED|FAILURE|ERROR|FATAL|ERR!)(?:[\s:\]]|$)|^\s*[✗✘✖×] |^not ok |^npm error`,
    // Structured logs.
    String.raw`\b(?:level|severity)"?[=:] ?"?(?:error|fatal|ERROR|FATAL)\b`,
    String.raw`panicked at|^panic: |undefined reference|Segmentation fault|: \*\*\* |: command not found`,
  ].join('|'),
);
const HARMLESS = /^\s*[✓✔]|\b(?:PASSED|XFAIL)\b|\.\.\. ok$|\bwarning:/;

/** A guess from the wording, which only chooses what to show. */
export function looksLikeError(line: string): boolean {
  if (!HINT.test(line)) return false;
  const start = line.slice(0, MAX_JUDGED_CHARACTERS).trimEnd();
  return ERROR.test(start) && !HARMLESS.test(start);
}
