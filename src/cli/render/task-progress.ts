import type { Progress } from '../../pipeline/events.ts';
import { describeDuration } from '../../util/time.ts';
import type { Task } from '../../workflows/tasks/parse-tasks.ts';
import type { TaskEvent } from '../../workflows/tasks/run-tasks.ts';
import { type Paint, painter } from '../print.ts';
import { OUTCOME_STYLES } from './decision.ts';
import { FRAME_MS, isLive, spinnerAt } from './progress.ts';
import { notesWith, titleOf, whereItWent } from './tasks.ts';
import { oneLine } from './text.ts';

const WRAP_OFF = '\x1b[?7l';
const WRAP_ON = '\x1b[?7h';

/** Tells of each task as it ends. A terminal also gets a live line for each that runs; a log gets a line at its start. */
export class TaskProgressView {
  readonly #stream: NodeJS.WriteStream;
  readonly #paint: Paint;
  readonly #tasks: readonly Task[];
  readonly #running = new Map<Task, { sinceMs: number; step: string }>();
  #ticker: NodeJS.Timeout | undefined;
  #linesDrawn = 0;

  constructor(stream: NodeJS.WriteStream, tasks: readonly Task[]) {
    this.#stream = stream;
    this.#paint = painter(stream);
    this.#tasks = tasks;
  }

  show(event: TaskEvent): void {
    const { task } = event;
    const paint = this.#paint;
    if (event.type === 'started') {
      this.#running.set(task, { sinceMs: Date.now(), step: 'preparing a workspace' });
      if (!isLive(this.#stream)) this.say(`${this.#label(task)}: started`);
      else this.#ticker ??= setInterval(() => this.#draw(), FRAME_MS);
    } else if (event.type === 'progress') {
      const running = this.#running.get(task);
      if (running) running.step = stepOf(event.progress) ?? running.step;
    } else {
      this.#running.delete(task);
      if (event.type === 'dropped' || event.isEarlier) return;
      const { decision } = event;
      const details = [whereItWent(decision), oneLine(decision.reason, 200)].filter(Boolean).join(', ');
      const lines = [
        `${paint(this.#label(task))}: ${paint(decision.outcome, OUTCOME_STYLES[decision.outcome])}, ${paint(details)}`,
        ...notesWith(decision, (cause) => cause === 'agent-log').map((note) => paint(`  ${note}`, 'dim')),
      ];
      this.above(() => this.#stream.write(`${lines.join('\n')}\n`));
    }
  }

  say(text: string): void {
    this.above(() => this.#stream.write(`${this.#paint(text)}\n`));
  }

  /** Lets whole lines be printed, on either stream, where the live lines were. Those return with the next frame. */
  above(print: () => void): void {
    if (this.#linesDrawn > 0) this.#stream.write(this.#erasure());
    this.#linesDrawn = 0;
    print();
  }

  close(): void {
    this.above(() => clearInterval(this.#ticker));
  }

  #label(task: Task): string {
    return `[${this.#tasks.indexOf(task) + 1}/${this.#tasks.length}] ${titleOf(task)}`;
  }

  #draw(): void {
    const now = Date.now();
    // The cursor cannot return to a line that has scrolled away, nor count one that has wrapped.
    const lines = [...this.#running]
      .slice(0, (this.#stream.rows || 24) - 1)
      .map(([task, { sinceMs, step }]) => {
        const line = `${spinnerAt(now)} ${this.#label(task)} · ${describeDuration(now - sinceMs)} · ${step}`;
        return `${this.#paint(oneLine(line, (this.#stream.columns || 80) - 1), 'cyan')}\n`;
      });
    this.#stream.write(this.#erasure() + WRAP_OFF + lines.join('') + WRAP_ON);
    this.#linesDrawn = lines.length;
  }

  #erasure(): string {
    return this.#linesDrawn > 0 ? `\r\x1b[${this.#linesDrawn}A\x1b[J` : '';
  }
}

function stepOf(progress: Progress): string | undefined {
  switch (progress.type) {
    case 'setup-started':
      return 'setting up a workspace';
    case 'measuring-start':
      return 'measuring the base';
    case 'agent-started':
      return 'the agent is working';
    case 'gates-waiting':
      return 'waiting for its turn at the gates';
    case 'gate-started':
      return `running ${progress.name}`;
    case 'replay-started':
      return `replaying ${progress.name}`;
    case 'fix-started':
      return `fixing ${progress.name}`;
    default:
      return undefined;
  }
}
