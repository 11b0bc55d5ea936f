import { setTimeout } from 'node:timers/promises';
import * as clack from '@clack/prompts';

const name = await clack.text({ message: 'Name?' });
const colour = await clack.select({ message: 'Colour?', options: [{ value: 'red' }, { value: 'blue' }] });
const installs = await clack.confirm({ message: 'Install?' });
const spinner = clack.spinner();
spinner.start('Installing');
await setTimeout(1000);
spinner.stop(`made ${name} with ${colour}, ${installs}`);
