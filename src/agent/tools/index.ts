export type { JobEvent } from '../workspace/job.js';
export type { ApprovalRequest, Approve } from './approval.js';
export {
  type AgentTool,
  type CallOptions,
  createTools,
  type ToolResult,
  type ToolSet,
  type ToolSetOptions,
} from './create-tools.js';
export type { JsonSchema } from './schemas.js';
export type { ToolOptions } from './tool-server.js';
