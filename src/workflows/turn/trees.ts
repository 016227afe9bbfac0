import type { Project } from '../../config/locate.ts';
import { readTree, type TreeState } from '../../git/tree-state.ts';

/** The working trees at one moment. Git is asked once about each, and can be asked ahead of need. */
export class Trees {
  readonly #readings = new Map<string | null, Promise<TreeState | null>>();

  readingOf(root: string | null): Promise<TreeState | null> {
    const reading = this.#readings.get(root) ?? readTree(root);
    this.#readings.set(root, reading);
    return reading;
  }

  async printOf({ root }: Project): Promise<string | null> {
    return (await this.readingOf(root))?.fingerprint ?? null;
  }
}
