import { randomBytes } from 'node:crypto';
import { basename } from 'node:path';

/** A carrier's command line, with the option that stops its client from acting on what is sent through it. */
export function withoutEscapes(via: readonly string[]): string[] {
  const ssh = via.findIndex((word) => basename(word) === 'ssh');
  // Further along, the word could be a host's or a container's name, unless an option follows it.
  if (ssh === 0 || (ssh > 0 && /^-[a-zA-Z]*t/.test(via[ssh + 1] ?? ''))) return insert(via, ssh + 1, '-e', 'none');
  const docker = via.findIndex((word) => basename(word) === 'docker');
  const exec = via.indexOf('exec', docker);
  // `docker compose exec` has no such option.
  if (docker < 0 || exec < 0 || via.slice(docker, exec).includes('compose')) return [...via];
  // Docker's keys can be changed but not turned off. It holds the first back until another byte comes, so that is a rare one.
  return insert(via, exec + 1, `--detach-keys=ctrl-^,${[...randomBytes(8).toString('hex')].join(',')}`);
}

function insert(words: readonly string[], at: number, ...added: string[]): string[] {
  return [...words.slice(0, at), ...added, ...words.slice(at)];
}
