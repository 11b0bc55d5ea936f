export type { ApprovalRequest, Approve } from '../tools/approval.js';
export type { ToolOptions } from '../tools/tool-server.js';
export { type RegisteredTools, registerTools } from './register-tools.js';
