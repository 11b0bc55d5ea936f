export function quotePosix(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

export const quoteFish = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;

// PowerShell takes typographic quotes as quotes too.
export const quotePwsh = (text: string): string => `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
