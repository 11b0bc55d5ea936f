export type { ApprovalRequest, Approve } from './approval.js';
export { type AgentTool, type CallOptions, createTools, type ToolResult, type ToolSet } from './create-tools.js';
export type { JsonSchema } from './schemas.js';
export type { ToolOptions } from './tool-server.js';
