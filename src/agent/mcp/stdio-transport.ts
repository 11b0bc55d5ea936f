import { type Readable, Transform, type Writable } from 'node:stream';
import { ProtocolErrorCode } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { LF } from '../../../operators/bytes.js';
import { OutputBuffer } from '../../../operators/commands/output-buffer.js';

/** With its line feed. */
export const MAX_MESSAGE_BYTES = 10 * 1024 * 1024;

/** How far from either end of a message its id is looked for. */
const END_BYTES = 1024;
const SCALAR = String.raw`(?:"(?:[^"\\]|\\.)*"|[\w.+-]+)`;
const MEMBER = String.raw`\s*"\w+"\s*:\s*${SCALAR}\s*`;
const ID = String.raw`\s*"id"\s*:\s*("(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"|-?(?:0|[1-9]\d*))\s*`;
/** Only scalars lie between the message's own id and one of its braces, which tells it from an id in `params`. */
const ID_AT_START = new RegExp(String.raw`^\s*\{(?:${MEMBER},)*${ID},`);
const ID_AT_END = new RegExp(String.raw`,${ID}(?:,${MEMBER})*\}\s*$`);

/** The SDK's transport stops reading for good at a message that is too long. This one answers it with an error. */
export function stdioTransport(input: Readable, output: Writable): StdioServerTransport {
  const messages = wholeMessages((head, tail) => output.write(`${JSON.stringify(refusalOf(head, tail))}\n`));
  input.on('error', (error) => messages.destroy(error)).pipe(messages);
  return new StdioServerTransport(messages, output, { maxBufferSize: MAX_MESSAGE_BYTES });
}

/** One chunk for each line that is within the limit. */
function wholeMessages(onTooLong: (head: Buffer, tail: Buffer) => void): Transform {
  let message = new OutputBuffer(MAX_MESSAGE_BYTES);
  return new Transform({
    readableObjectMode: true,
    transform(chunk: Buffer, _encoding, done) {
      let start = 0;
      for (let end = chunk.indexOf(LF); end >= 0; start = end + 1, end = chunk.indexOf(LF, start)) {
        message.append(chunk.subarray(start, end + 1));
        const [head, tail] = message.parts();
        message = new OutputBuffer(MAX_MESSAGE_BYTES);
        if (tail) onTooLong(head, tail);
        else this.push(head);
      }
      if (start < chunk.length) message.append(chunk.subarray(start));
      done();
    },
  });
}

function refusalOf(head: Buffer, tail: Buffer): object {
  const found =
    ID_AT_START.exec(head.subarray(0, END_BYTES).toString()) ?? ID_AT_END.exec(tail.subarray(-END_BYTES).toString());
  const message = `The message is longer than ${MAX_MESSAGE_BYTES} bytes, and was ignored. Send the text in parts.`;
  // In MCP's schema, unlike JSON-RPC's, an id that cannot be told is left out.
  return {
    jsonrpc: '2.0',
    id: found ? JSON.parse(found[1]) : undefined,
    error: { code: ProtocolErrorCode.InvalidRequest, message },
  };
}
