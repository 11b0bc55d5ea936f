import { Subject } from 'rxjs';
import { type VouchedInput, vouched } from '../../operators/shell/vouched.js';

/** All input for an entered shell passes here, since another shell reads the terminal if that one is lost. */
export class InputGate {
  signs = 0;
  private readonly events = new Subject<VouchedInput<() => void>>();

  constructor(onLost: () => void) {
    this.events.pipe(vouched()).subscribe((send) => (send === 'lost' ? onLost() : send()));
  }

  note(type: 'sign' | 'output'): void {
    if (type === 'sign') this.signs++;
    this.events.next({ type });
  }

  /** Resolves when `send` has, or when it is clear that it will never be called. */
  pass(size: number, send: () => unknown): Promise<void> {
    return new Promise((resolve, reject) => {
      const closing = this.events.subscribe({ complete: resolve });
      const item = (): void => {
        closing.unsubscribe();
        Promise.resolve(send()).then(() => resolve(), reject);
      };
      this.events.next({ type: 'input', item, size });
    });
  }

  close(): void {
    this.events.complete();
  }
}
