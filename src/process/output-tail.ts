/** The last bytes of a stream, in bounded memory. */
export class OutputTail {
  readonly #limitBytes: number;
  #chunks: Buffer[] = [];
  #heldBytes = 0;
  #seenBytes = 0;

  constructor(limitBytes: number) {
    this.#limitBytes = limitBytes;
  }

  get truncated(): boolean {
    return this.#seenBytes > this.#limitBytes;
  }

  add(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#heldBytes += chunk.length;
    this.#seenBytes += chunk.length;
    if (this.#heldBytes > 2 * this.#limitBytes) {
      this.#chunks = [this.#bytes()];
      this.#heldBytes = this.#limitBytes;
    }
  }

  text(): string {
    const bytes = this.#bytes();
    let start = 0;
    while (this.truncated && start < 3 && isContinuationByte(bytes[start])) start++;
    return bytes.toString('utf8', start);
  }

  #bytes(): Buffer {
    return Buffer.concat(this.#chunks).subarray(-this.#limitBytes);
  }
}

function isContinuationByte(byte = 0): boolean {
  return (byte & 0b1100_0000) === 0b1000_0000;
}
