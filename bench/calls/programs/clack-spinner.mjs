import { setTimeout } from 'node:timers/promises';
import * as clack from '@clack/prompts';

const spinner = clack.spinner();
spinner.start('Building');
await setTimeout(4000);
spinner.stop('Built');
