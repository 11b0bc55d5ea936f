import { createRequire } from 'node:module';
import host from './host.cjs';

// It is empty in a bundle that is CommonJS.
const { url } = import.meta;
if (url) Object.assign(host, { location: url, builtin: createRequire(url) });
