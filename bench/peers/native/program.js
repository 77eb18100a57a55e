import { spawn } from 'node:child_process';

const DOUBLE = Float64Array.BYTES_PER_ELEMENT;

/** A running native peer: see serve.h. Await each command before sending the next. */
export class NativeProgram {
  #child;
  #output;

  /** @param {string} binary */
  constructor(binary) {
    this.#child = spawn(binary, { stdio: ['pipe', 'pipe', 'inherit'] });
    this.#output = this.#child.stdout[Symbol.asyncIterator]();
    // If the program dies, the missing reply reports it.
    this.#child.stdin.on('error', () => {});
  }

  /**
   * @param {string} command
   * @param {ArrayLike<number>[]} parts Sent end to end.
   * @returns {Promise<Float64Array>}
   */
  async send(command, ...parts) {
    const { stdin } = this.#child;
    stdin.write(`${command} ${parts.reduce((sum, part) => sum + part.length, 0)}\n`);
    for (const part of parts) stdin.write(new Uint8Array(Float64Array.from(part).buffer));

    /** @type {Buffer[]} */
    const chunks = [];
    let expected = Infinity;
    for (let received = 0; received < expected;) {
      const { done, value } = await this.#output.next();
      if (done) throw new Error(`A native peer ended during ${command}.`);
      chunks.push(value);
      received += value.length;
      if (expected === Infinity && received >= DOUBLE) {
        expected = DOUBLE * (1 + Buffer.concat(chunks).readDoubleLE());
      }
    }
    return new Float64Array(new Uint8Array(Buffer.concat(chunks)).buffer, DOUBLE);
  }

  close() {
    this.#child.stdin.end();
  }
}
