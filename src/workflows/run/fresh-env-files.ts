import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Check } from '../../decision/decision.ts';
import { type Note, notesOf } from '../../decision/evidence.ts';
import { listPaths } from '../../git/raw-path.ts';
import { Worktree } from '../../git/worktree.ts';
import { storageOf } from '../../guard/storage.ts';
import { isEnvFile, listIgnored } from '../../workspace/pool/copy-ignored.ts';
import type { Agents } from './agents.ts';

/**
 * Keeps an agent's edits to the ignored `.env*` files of a workspace from its gates. No commit would hold them, so
 * a change that needs them would be green there and nowhere else.
 */
export class FreshEnvFiles {
  readonly #root: string;
  readonly #id: string;
  readonly #fresh: Map<string, Buffer>;
  readonly #edited = new Set<string>();

  constructor(root: string, id: string) {
    this.#root = root;
    this.#id = id;
    this.#fresh = this.#read();
  }

  /** The same agents, each of whose turns ends with the files as they were. */
  around({ doWork, fixers, ...rest }: Agents): Agents {
    const thenRestore =
      <Args extends unknown[]>(turn: (...args: Args) => Promise<Check>) =>
      (...args: Args) =>
        turn(...args).finally(() => this.#restore());
    const { 'resume-fix': resumeFix, askToRestoreChecks } = fixers;
    return {
      ...rest,
      doWork: thenRestore(doWork),
      fixers: {
        ...fixers,
        'resume-fix': resumeFix && thenRestore(resumeFix),
        askToRestoreChecks: askToRestoreChecks && thenRestore(askToRestoreChecks),
      },
    };
  }

  notes(): Note[] {
    if (this.#edited.size === 0) return [];
    return notesOf(
      'kept',
      `The agent edited ${listPaths([...this.#edited])}, which git ignores. The gates ran without those edits; its version is in ${this.#keptFolder}.`,
    );
  }

  get #keptFolder(): string {
    return storageOf(Worktree.open(this.#root), this.#id).keptFiles;
  }

  #read(): Map<string, Buffer> {
    const isFile = (path: string) => statSync(join(this.#root, path), { throwIfNoEntry: false })?.isFile();
    const paths = listIgnored(this.#root).filter((path) => isEnvFile(path) && isFile(path));
    return new Map(paths.map((path) => [path, readFileSync(join(this.#root, path))]));
  }

  #restore(): void {
    const now = this.#read();
    for (const path of new Set([...now.keys(), ...this.#fresh.keys()])) {
      const [edited, fresh] = [now.get(path), this.#fresh.get(path)];
      if (edited && fresh?.equals(edited)) continue;
      if (edited) {
        writePrivately(join(this.#keptFolder, path), edited);
        this.#edited.add(path);
      }
      rmSync(join(this.#root, path), { force: true, recursive: true });
      if (fresh) writePrivately(join(this.#root, path), fresh);
    }
  }
}

function writePrivately(file: string, content: Buffer): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content, { mode: 0o600 });
}
