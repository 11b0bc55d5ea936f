import { messageOf, PtyrxError } from '../../../drivers/errors.js';

/** A call that is about to change something. */
export interface ApprovalRequest {
  readonly tool: string;
  /** As it was parsed, with its defaults. */
  readonly input: Readonly<Record<string, unknown>>;
  /** The name of the shell that it acts on. With an `id`, that is the command's shell. */
  readonly shell: string;
  /** `user@hostname` */
  readonly host: string;
  readonly cwd: string;
  /** The command that it acts on, such as the program that `send` types at. `run` has its own in `input`. */
  readonly command?: string;
}

/** Anything but `true` refuses. A string, or the message of a throw, is the reason that the model is given. */
export type Approve = (request: ApprovalRequest) => boolean | string | PromiseLike<boolean | string>;

export async function requireApproval(approve: Approve, request: ApprovalRequest): Promise<void> {
  let verdict: unknown;
  try {
    // A copy, so that what is done is what was asked about.
    verdict = await approve(structuredClone(request));
  } catch (error) {
    verdict = messageOf(error);
  }
  if (verdict === true) return;
  const reason = typeof verdict === 'string' ? ` ${verdict}` : '';
  throw new PtyrxError(`The call was not approved, so nothing was done.${reason}`);
}
