import { once } from 'node:events';

/** Speaks the vtermdriver protocol on a duplex stream, and keeps the notifications apart from the replies. */
export class ProtocolClient {
  notices = [];
  #replies = [];
  #partial = '';

  constructor(stream) {
    this.stream = stream;
    stream.on('error', () => {});
    stream.on('data', (bytes) => {
      const messages = (this.#partial + bytes.toString('latin1')).split('\0');
      this.#partial = messages.pop();
      for (const message of messages) (message.startsWith('*') ? this.notices : this.#replies).push(message);
    });
  }

  send(...commands) {
    this.stream.write(commands.map((command) => `${command}\0`).join(''));
  }

  async reply() {
    while (this.#replies.length === 0) await once(this.stream, 'data');
    return this.#replies.shift();
  }

  ask(command) {
    this.send(command);
    return this.reply();
  }

  async json(command) {
    return JSON.parse(await this.ask(command));
  }

  async row(y) {
    const { cells } = await this.json('capture:img');
    return cells
      .filter((cell) => cell.y === y)
      .map((cell) => cell.t)
      .join('')
      .trimEnd();
  }

  async exited() {
    while (!this.notices.some((notice) => notice.startsWith('*exited'))) await once(this.stream, 'data');
    return this.notices.find((notice) => notice.startsWith('*exited'));
  }
}
