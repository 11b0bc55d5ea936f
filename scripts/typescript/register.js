// `node --import` of this file runs our TypeScript. Under tsx, each test file takes half a second more to start.
import { register } from 'node:module';

process.setSourceMapsEnabled(true);
register('./hooks.js', import.meta.url);
