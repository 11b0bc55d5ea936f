// node --import=tsx scripts/install-test-programs.js [NAME]    With a name, prints that program's path.
import { obtain, PROGRAMS } from './test-programs.js';

const [asked] = process.argv.slice(2);
for (const name of asked ? [asked] : Object.keys(PROGRAMS)) {
  const path = obtain(name);
  if (!path) console.error(`${name} is missing, so the tests that need it are skipped. With CI=true they fail.`);
  else if (asked) console.log(path);
}
