import { join } from 'node:path';
import { type Contents, describeTarget, describeTargetByTimes } from '../../git/fingerprint.ts';
import { type RawPath, toText } from '../../git/raw-path.ts';
import { queryRecords } from '../../git/run-git.ts';
import { readStatus, type TreeStatus } from '../../git/status.ts';
import { findInputs } from './find-inputs.ts';

/** A hook reads no more files than this at every prompt and stop. Beyond it, it goes by their sizes and times. */
const MOST_READ_BY_HOOK = 200;

/** The files that a gate's `inputs` name, at one moment. */
export interface Inputs {
  tracked: Contents;
  untracked: Contents;
  /** Those whose edits git does not show: the ignored ones, and those behind a link. */
  unseen: Contents;
  isComplete: boolean;
}

/** What git knows of the files in one repository. */
interface Listing {
  /** The mode, id and stage of each file in the index. */
  entries: Map<RawPath, string>;
  uncertain: Set<RawPath>;
}

interface ListedFile {
  path: RawPath;
  kind: 'tracked' | 'untracked' | 'unseen';
  entry?: string;
  /** Whether its entry in the index vouches for its content. */
  isClean?: boolean;
}

/** Gates that are asked about in one state of the tree share one git process. */
const listings = new WeakMap<TreeStatus, Promise<Listing>>();

export async function readInputs(
  status: TreeStatus,
  projectFolder: string,
  patterns: readonly string[],
): Promise<Inputs> {
  const { files, isComplete } = await listInputs(status, projectFolder, patterns);
  const inputs: Inputs = { tracked: new Map(), untracked: new Map(), unseen: new Map(), isComplete };
  for (const { path, kind, entry = '', isClean } of files)
    inputs[kind].set(path, isClean ? entry : `${entry} ${describeTarget(status.root, path)}`);
  return inputs;
}

/** The files that any of these lists of patterns name, and whose edits git does not show. */
export async function readUnseenInputs(
  status: TreeStatus,
  projectFolder: string,
  patternLists: readonly string[][],
): Promise<Contents> {
  const distinct = new Map(patternLists.map((patterns) => [JSON.stringify(patterns), patterns]));
  const lists = await Promise.all(
    [...distinct.values()].map((each) => listInputs(status, projectFolder, each)),
  );
  const unseen = lists.flatMap(({ files }) => files.filter(({ kind }) => kind === 'unseen'));
  const paths = [...new Set(unseen.map(({ path }) => path))];
  const describe = paths.length > MOST_READ_BY_HOOK ? describeTargetByTimes : describeTarget;
  return new Map(paths.map((path) => [path, describe(status.root, path)]));
}

async function listInputs(
  status: TreeStatus,
  projectFolder: string,
  patterns: readonly string[],
): Promise<{ files: ListedFile[]; isComplete: boolean }> {
  const { root } = status;
  // Git lists its index while the disk is searched.
  const outermost = listings.get(status) ?? listRepository(root, status);
  listings.set(status, outermost);
  const { files, repositories, isComplete } = findInputs(root, projectFolder, patterns);
  const innermostFirst = await Promise.all(
    [...repositories, '']
      .sort((one, other) => other.length - one.length)
      .map(async (folder) => ({
        folder,
        ...(await (folder === '' ? outermost : listRepository(join(root, toText(folder), '.')))),
      })),
  );

  const listed = files.map(({ path, isLinked }): ListedFile => {
    const repository = innermostFirst.find(({ folder }) => path.startsWith(folder));
    if (isLinked || !repository) return { path, kind: 'unseen' };
    const name = path.slice(repository.folder.length);
    const entry = repository.entries.get(name);
    const isUncertain = repository.uncertain.has(name);
    if (entry === undefined) return { path, kind: isUncertain ? 'untracked' : 'unseen' };
    return { path, kind: 'tracked', entry, isClean: !isUncertain };
  });
  return { files: listed, isComplete };
}

/** Where git will not read a repository, it vouches for nothing, and every file is read. */
async function listRepository(root: string, status?: TreeStatus): Promise<Listing> {
  try {
    const [records, { uncertain }] = await Promise.all([
      queryRecords(['ls-files', '-z', '--stage'], root),
      status ?? readStatus(root),
    ]);
    const entries = new Map<RawPath, string>();
    for (const record of records) {
      const tabAt = record.indexOf('\t');
      entries.set(record.slice(tabAt + 1), record.slice(0, tabAt));
    }
    return { entries, uncertain: new Set(uncertain) };
  } catch {
    return { entries: new Map(), uncertain: new Set() };
  }
}
