import { setTimeout } from 'node:timers/promises';
import ora from 'ora';

const spinner = ora('Building').start();
await setTimeout(4000);
spinner.succeed('Built');
