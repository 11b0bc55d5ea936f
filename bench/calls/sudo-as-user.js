import { text } from 'node:stream/consumers';
import { plainLoop } from './plain-loop.js';

const password = await text(process.stdin);
const counted = await plainLoop(process.cwd(), {
  command: 'sudo APT_CONFIG=$PWD/apt.conf apt-get remove trial-1 trial-2',
  says: /Removing trial-2/,
  answers: [
    [/password for trial/, `${password}\n`],
    [/\[Y\/n\]/, 'y\n'],
  ],
});
console.log(JSON.stringify(counted));
