export { type RegisteredTools, registerTools, type ToolOptions } from './register-tools.js';
