import { resolve } from 'node:path';
import {
  type Contents,
  describeAsStaged,
  describeTarget,
  describeTargetByTimes,
  digest,
} from '../../git/fingerprint.ts';
import { type RawPath, toText } from '../../git/raw-path.ts';
import { queryRecords } from '../../git/run-git.ts';
import { readStatus, type TreeStatus } from '../../git/status.ts';
import { type FoundInputs, findInputs } from './find-inputs.ts';

/** A hook reads no more files than this at every prompt and stop. Beyond it, it goes by their sizes and times. */
const MOST_READ_BY_HOOK = 200;

/** The files that a gate's `inputs` name, at one moment. */
export interface Inputs {
  /** Of them all. Null if they cannot all be known. */
  digest: string | null;
  /** Like `digest`, but the same whether or not they are staged. */
  filesDigest: string | null;
  tracked: Set<RawPath>;
  untracked: Contents;
  /** Those whose edits git does not show: the ignored ones, and those behind a link. */
  unseen: Contents;
}

/** What git knows of the files in one repository. */
interface Listing {
  /** Empty, or ending in a slash. */
  folder: RawPath;
  /** The mode, id and stage of each file in the index. */
  entries: Map<RawPath, string>;
  uncertain: Set<RawPath>;
}

/** Gates that are asked about in one state of the tree share one git process. */
const listings = new WeakMap<TreeStatus, Promise<Listing>>();

export async function readInputs(
  status: TreeStatus,
  projectFolder: string,
  patterns: readonly string[],
): Promise<Inputs> {
  const { root } = status;
  // Git lists its index while the disk is searched.
  const outermost = listings.get(status) ?? listRepository(root, '', status);
  listings.set(status, outermost);
  const found = findInputs(root, projectFolder, patterns);
  const repositories = [...(await listInnerRepositories(root, found)), await outermost];

  const inputs: Inputs = {
    digest: null,
    filesDigest: null,
    tracked: new Set(),
    untracked: new Map(),
    unseen: new Map(),
  };
  let description = '';
  let staging = '';
  for (const file of found.files) {
    const { path } = file;
    const { entry, isUncertain } = lookUp(file, repositories);
    const content = isUncertain ? describeAsStaged(root, path) : entry || describeTarget(root, path);
    if (entry) inputs.tracked.add(path);
    else (isUncertain ? inputs.untracked : inputs.unseen).set(path, content);
    description += `${path}\0${content}\0`;
    if (isUncertain) staging += `${path}\0${entry}\0`;
  }
  if (!found.isComplete) return inputs;
  const filesDigest = digest(description);
  return { ...inputs, filesDigest, digest: digest(filesDigest + staging) };
}

/**
 * The files that any of these lists of patterns name, and whose edits git does not show. An idle hook asks for them,
 * so git says where such files can be, and the folders of tracked files are not searched.
 */
export async function readUnseenInputs(
  status: TreeStatus,
  projectFolder: string,
  patternLists: readonly string[][],
): Promise<Contents> {
  const { root, links, uncertain } = status;
  const ignored = await queryRecords(['ls-files', '-z', '-oi', '--exclude-standard', '--directory'], root);
  const within = [...ignored, ...links, ...uncertain].map((path) => path.replace(/\/$/, ''));
  const outermost: Listing = { folder: '', entries: new Map(), uncertain: new Set(uncertain) };

  const paths = new Set<RawPath>();
  for (const patterns of new Map(patternLists.map((list) => [JSON.stringify(list), list])).values()) {
    const found = findInputs(root, projectFolder, patterns, within);
    const repositories = [...(await listInnerRepositories(root, found)), outermost];
    for (const file of found.files) {
      const { entry, isUncertain } = lookUp(file, repositories);
      if (!entry && !isUncertain) paths.add(file.path);
    }
  }
  const describe = paths.size > MOST_READ_BY_HOOK ? describeTargetByTimes : describeTarget;
  return new Map([...paths].map((path) => [path, describe(root, path)]));
}

/** What git knows of a file. `repositories` must have the innermost first. */
function lookUp(
  { path, isLinked }: FoundInputs['files'][number],
  repositories: readonly Listing[],
): { entry: string; isUncertain: boolean } {
  const repository = repositories.find(({ folder }) => path.startsWith(folder));
  if (isLinked || !repository) return { entry: '', isUncertain: false };
  const name = path.slice(repository.folder.length);
  return { entry: repository.entries.get(name) ?? '', isUncertain: repository.uncertain.has(name) };
}

function listInnerRepositories(root: string, { repositories }: FoundInputs): Promise<Listing[]> {
  const innermostFirst = repositories.toSorted((one, other) => other.length - one.length);
  return Promise.all(innermostFirst.map((folder) => listRepository(root, folder)));
}

/** Where git will not read a repository, it vouches for nothing, and every file is read. */
async function listRepository(outerRoot: string, folder: RawPath, status?: TreeStatus): Promise<Listing> {
  const root = resolve(outerRoot, toText(folder));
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
    return { folder, entries, uncertain: new Set(uncertain) };
  } catch {
    return { folder, entries: new Map(), uncertain: new Set() };
  }
}
