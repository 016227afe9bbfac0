import { StringDecoder } from 'node:string_decoder';
import type { Progress } from '../../pipeline/events.ts';
import { describeDuration } from '../../util/time.ts';
import { type Paint, painter } from '../print.ts';
import { MARKS } from './decision.ts';
import { oneLine } from './text.ts';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
export const FRAME_MS = 100;
export const ERASE_LINE = '\r\x1b[K';

/** Whether a stream can redraw its lines. */
export function isLive(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== 'dumb';
}

export function spinnerAt(timeMs: number): string {
  return SPINNER.charAt(Math.floor(timeMs / FRAME_MS) % SPINNER.length);
}

/** Live progress. On a terminal the gates share one line, which the decision replaces; a log gets a line each. */
export class ProgressView {
  readonly #stream: NodeJS.WriteStream;
  readonly #paint: Paint;
  readonly #isLive: boolean;
  readonly #decoder = new StringDecoder();
  readonly #runningSinceMs = new Map<string, number>();
  readonly #finished = new Map<string, string>();
  #ticker: NodeJS.Timeout | undefined;
  #isMidLine = false;

  constructor(stream: NodeJS.WriteStream) {
    this.#stream = stream;
    this.#paint = painter(stream);
    this.#isLive = isLive(stream);
  }

  show(progress: Progress): void {
    switch (progress.type) {
      case 'agent-started':
        this.#finished.clear();
        this.#announce('agent', progress.command);
        break;
      case 'output':
        this.#write(this.#paint(this.#decoder.write(progress.chunk)));
        break;
      case 'setup-started':
        this.#announce('setting up a workspace', progress.command);
        break;
      case 'measuring-start':
        this.#announce('measuring the base', 'to see what already fails without the change');
        break;
      case 'replay-started':
        this.#announce(
          `replaying ${progress.name}`,
          progress.checks === 'old'
            ? 'running the old checks on the new code'
            : 'running the new tests on the old code',
        );
        break;
      case 'fix-started':
        this.#finished.clear();
        this.#announce(`${progress.name} is red, fixing`, progress.command);
        break;
      case 'gates-waiting':
        this.#announce('waiting', `other gates of this repository are running (process ${progress.pid})`);
        break;
      case 'merge-started':
        this.#finished.clear();
        this.#announce('merging', progress.branch);
        break;
      case 'merge-finished':
        this.close();
        break;
      case 'gate-started':
        this.#runningSinceMs.set(progress.name, Date.now());
        if (this.#isLive) this.#ticker ??= setInterval(() => this.#drawStatus(), FRAME_MS);
        else this.#announce(progress.name, progress.command);
        break;
      case 'gate-finished':
        this.#runningSinceMs.delete(progress.check.name);
        this.#finished.set(progress.check.name, MARKS[progress.check.status].sign);
        break;
    }
  }

  close(): void {
    this.#endLine();
    if (this.#ticker) this.#stream.write(ERASE_LINE);
    clearInterval(this.#ticker);
    this.#ticker = undefined;
  }

  #announce(subject: string, command: string): void {
    this.close();
    this.#write(`${this.#paint(`▸ ${subject}:`, 'cyan')} ${this.#paint(oneLine(command, 120), 'dim')}\n`);
  }

  #drawStatus(): void {
    this.#endLine();
    const now = Date.now();
    const frame = spinnerAt(now);
    const running = [...this.#runningSinceMs].map(
      ([name, sinceMs]) => `${frame} ${name} ${describeDuration(now - sinceMs)}`,
    );
    const finished = [...this.#finished].map(([name, sign]) => `${sign} ${name}`);
    const status = oneLine([...running, ...finished].join(' · '), (this.#stream.columns || 80) - 1);
    this.#stream.write(ERASE_LINE + this.#paint(status, 'dim'));
  }

  #write(text: string): void {
    if (text === '') return;
    this.#stream.write(text);
    this.#isMidLine = !text.endsWith('\n');
  }

  #endLine(): void {
    if (this.#isMidLine) this.#write('\n');
  }
}
