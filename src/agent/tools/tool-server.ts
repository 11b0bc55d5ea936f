import { checkOptions } from '../../../operators/options.js';
import { checkDuration } from '../../../operators/time/check-duration.js';
import { SHELL_OPTIONS, type ShellOptions } from '../../shell/options.js';
import { DEFAULT_LIMITS, MIN_BUDGET } from '../limits.js';
import { Workspace } from '../workspace/workspace.js';
import type { Approve } from './approval.js';
import type { Reply } from './outgoing.js';
import type { Call, Tool } from './tool.js';

export interface ToolOptions extends ShellOptions {
  /** The longest reply, in characters. The default is 20,000. */
  readonly budget?: number;
  /** The default is 8. */
  readonly maxShells?: number;
  /** No wait lasts longer, whatever its `timeoutMs`. For clients that give up on a long request. */
  readonly maxWaitMs?: number;
  /** Asked before each call that is not read-only. It is a hook, and no sandbox. */
  readonly approve?: Approve;
}

export type Caller = Pick<Call, 'signal' | 'onProgress' | 'isDirect'>;
export type Settings = Omit<Call, keyof Caller>;

export const TOOL_OPTIONS = [...SHELL_OPTIONS, 'budget', 'maxShells', 'maxWaitMs', 'approve'] as const;

/** Checks the options of `call`, and fills in the defaults. */
export function settingsOf(call: string, given: ToolOptions | undefined): Settings {
  const { budget, maxShells, maxWaitMs, approve, ...options } = {
    ...DEFAULT_LIMITS,
    ...checkOptions(call, given, TOOL_OPTIONS),
  };
  if (!(budget >= MIN_BUDGET)) throw new RangeError(`budget must be at least ${MIN_BUDGET}, but got ${budget}.`);
  if (!(maxShells >= 1)) throw new RangeError(`maxShells must be 1 or more, but got ${maxShells}.`);
  checkDuration('maxWaitMs', maxWaitMs);
  if (approve !== undefined && typeof approve !== 'function')
    throw new TypeError(`approve must be a function, but got ${typeof approve}.`);
  return { budget, maxWaitMs, approve, opener: { options, maxShells } };
}

/** The tools on a workspace in this process. */
export class ToolServer {
  private closing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly settings: Settings,
    public workspace = new Workspace(),
  ) {}

  scope(name: string): ToolServer {
    return new ToolServer(this.settings, new Workspace({ name, outer: this.workspace }));
  }

  perform(tool: Tool, input: unknown, caller: Caller): Promise<Reply> {
    return tool.handle(this.workspace, input, { ...caller, ...this.settings });
  }

  async close(): Promise<void> {
    this.closing = Promise.all([this.closing, this.workspace.closeAll()]);
    await this.closing;
  }

  /** Ends the shells, for a client that has gone. The next finds none. */
  startAfresh(): void {
    void this.close();
    this.workspace = new Workspace();
  }
}
