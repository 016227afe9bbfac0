import type { Project } from '../../config/locate.ts';
import { fingerprint } from '../../git/fingerprint.ts';
import { readStatus, type TreeStatus } from '../../git/status.ts';

/** The working trees at one moment. Git is asked once about each, and can be asked ahead of need. */
export class Trees {
  readonly #statuses = new Map<string, Promise<TreeStatus | null>>();

  statusOf(root: string | null): Promise<TreeStatus | null> {
    if (root === null) return Promise.resolve(null);
    const status = this.#statuses.get(root) ?? readStatus(root).catch(() => null);
    this.#statuses.set(root, status);
    return status;
  }

  async printOf({ root }: Project): Promise<string | null> {
    const status = await this.statusOf(root);
    return status && fingerprint(status);
  }
}
