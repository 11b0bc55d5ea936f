/**
 * What programs ask for because they cannot trust TERM, in terminfo's names and notation. An empty value is a flag.
 * The entry for xterm-256color holds the rest.
 */
const CAPABILITIES = new Map([
  ['TN', 'xterm-256color'],
  ['name', 'xterm-256color'],
  ['Co', '256'],
  ['colors', '256'],
  ['RGB', '8'],
  ['Tc', ''],
  ['Su', ''],
  ['setrgbf', '\x1b[38:2::%p1%d:%p2%d:%p3%dm'],
  ['setrgbb', '\x1b[48:2::%p1%d:%p2%d:%p3%dm'],
  ['Smulx', '\x1b[4:%p1%dm'],
  ['Setulc', '\x1b[58:2::%p1%{65536}%/%d:%p1%{256}%/%{255}%&%d:%p1%{255}%&%dm'],
  ['Ss', '\x1b[%p1%d q'],
  ['Se', '\x1b[0 q'],
  ['Sync', '\x1b[?2026%?%p1%{1}%-%tl%eh%;'],
  ['indn', '\x1b[%p1%dS'],
]);

/**
 * XTGETTCAP: one reply for each of the names, which are in hexadecimal. A refusal repeats the name only if it is that
 * of a possible capability, so a program cannot have other text typed for it.
 */
export function reportCapabilities(hexNames: readonly string[]): string {
  return hexNames.map((hexName) => `\x1bP${report(hexName)}\x1b\\`).join('');
}

function report(hexName: string): string {
  if (!/^([\da-f]{2}){1,32}$/i.test(hexName)) return '0+r';
  const name = Buffer.from(hexName, 'hex').toString('latin1');
  const value = CAPABILITIES.get(name);
  if (value === undefined) return /^[!-~]+$/.test(name) ? `0+r${hexName}` : '0+r';
  return `1+r${hexName}${value && `=${Buffer.from(value).toString('hex').toUpperCase()}`}`;
}
