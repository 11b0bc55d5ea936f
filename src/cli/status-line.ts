/** Only on a terminal, where each text replaces the last. */
export function statusLine(): (text: string) => void {
  let shown = '';
  return (text) => {
    if (process.stderr.isTTY && text !== shown) process.stderr.write(`\r\x1b[K${text}`);
    shown = text;
  };
}
