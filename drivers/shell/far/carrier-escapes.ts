import { randomBytes } from 'node:crypto';
import { basename } from 'node:path';

/** A carrier's command line, with the option that stops its client from acting on what is sent through it. */
export function withoutEscapes(via: readonly string[]): string[] {
  const ssh = via.findIndex((word) => basename(word) === 'ssh');
  // Further along, the word could be a host's or a container's name, unless an option follows it.
  if (ssh === 0 || (ssh > 0 && /^-[a-zA-Z]*t/.test(via[ssh + 1] ?? ''))) return insert(via, ssh + 1, '-e', 'none');
  const client = via.findIndex((word) => ['docker', 'podman'].includes(basename(word)));
  const verb = via.findIndex((word, at) => at > client && (word === 'exec' || word === 'run'));
  // `docker compose` has no such option.
  if (client < 0 || verb < 0 || via.slice(client, verb).includes('compose')) return [...via];
  // Docker's keys can be changed but not turned off. It holds the first back until another byte comes, so that is a rare one.
  return insert(via, verb + 1, `--detach-keys=ctrl-^,${[...randomBytes(8).toString('hex')].join(',')}`);
}

function insert(words: readonly string[], at: number, ...added: string[]): string[] {
  return [...words.slice(0, at), ...added, ...words.slice(at)];
}
