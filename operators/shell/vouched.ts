import { type OperatorFunction, Subscription, timer } from 'rxjs';
import { stage } from '../stage.js';

export type VouchedInput<Item> =
  | { readonly type: 'input'; readonly item: Item; readonly size: number }
  /** The entered shell has shown that it still has the terminal. */
  | { readonly type: 'sign' }
  | { readonly type: 'output' };

/** How much input one sign lets pass. It bounds what is on its way when a connection dies. */
export const SIZE_PER_SIGN = 32 * 1024;
const LOST_MS = 5000;

/**
 * Holds each input until a sign of life comes after it, so that none goes to whatever reads the terminal once the shell
 * is lost. Silence alone may be a slow network. But if input waits, and something has printed since the last sign and
 * then fallen silent, that is the prompt of another shell, and ours is `lost`.
 *
 * ```
 * source   -a-b--sign--output--c- 5s ------
 * vouched  ------(ab)------------ 5s -lost-
 * ```
 *
 * @example
 * merge(inputs$, signs$, outputs$).pipe(vouched()).subscribe(carryOut);
 */
export function vouched<Item>(): OperatorFunction<VouchedInput<Item>, Item | 'lost'> {
  return stage((emit, lifetime) => {
    const waiting: { readonly item: Item; readonly size: number }[] = [];
    let hasPrinted = false;
    let patience = Subscription.EMPTY;
    lifetime.add(() => patience.unsubscribe());
    return {
      push(input: VouchedInput<Item>): void {
        if (input.type === 'input') waiting.push(input);
        else hasPrinted = input.type === 'output';
        for (let room = input.type === 'sign' ? SIZE_PER_SIGN : 0; room > 0 && waiting.length > 0; ) {
          const [{ item, size }] = waiting.splice(0, 1);
          room -= size;
          emit(item);
        }
        patience.unsubscribe();
        if (hasPrinted && waiting.length > 0) patience = timer(LOST_MS).subscribe(() => emit('lost'));
      },
    };
  });
}
