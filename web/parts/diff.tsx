import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import {
  type ChangeDiff,
  type FileDiff,
  flaggedFirst,
  flagTest,
  linesOf,
} from '../../src/decision/change-diff.ts';
import type { Issue } from '../../src/decision/decision.ts';
import { withoutRepeats } from '../../src/decision/show-issues.ts';
import { keyOf, useOfferJumps } from '../diff/jumps.ts';
import { Patch, Remarks } from '../diff/patch.tsx';
import { isCut, showDirectionMarks, splitPatch } from '../diff/read-patch.ts';
import { counted, number } from '../format.ts';
import { Panel } from './basics.tsx';

const FILES_AT_ONCE = 300;
/** A longer file starts folded, unless it is flagged or alone. */
const MOST_LINES_UNFOLDED = 500;
const MOST_LINES_DRAWN_AT_ONCE = 500;

/** A change, as the server describes it or as a plain patch. Files that the issues name come first. */
export function Diff({
  change,
  issues: all = [],
}: {
  change: ChangeDiff | string;
  issues?: readonly Issue[];
}) {
  const issues = withoutRepeats(all);
  const diff = useMemo(() => (typeof change === 'string' ? splitPatch(change) : change), [change]);
  const [limit, setLimit] = useState(FILES_AT_ONCE);
  const files = flaggedFirst(diff.files, issues).slice(0, limit);
  const issuesOf = (file: FileDiff) => issues.filter((issue) => flagTest([issue])(file));
  const isFlagged = flagTest(issues);

  const [folds, setFolds] = useState(new Map<string, boolean>());
  const isOpen = (file: FileDiff) =>
    folds.get(file.path) ??
    (isFlagged(file) || files.length === 1 || file.patch === null || linesOf(file) <= MOST_LINES_UNFOLDED);
  const setOpen = (chosen: FileDiff[], open: boolean) =>
    setFolds((earlier) => new Map([...earlier, ...chosen.map(({ path }) => [path, open] as const)]));

  const { holder, scrollTo } = useScrollToFile();
  const show = (file: FileDiff | undefined, issue?: Issue) => {
    if (!file) return;
    setOpen([file], true);
    scrollTo({ index: files.indexOf(file), issue });
  };
  useOfferJumps(files.filter(isFlagged).flatMap(issuesOf), (issue) =>
    show(files.find(flagTest([issue])), issue),
  );

  const isAnyOpen = files.some(isOpen);
  const isLazy =
    files.reduce((sum, file) => sum + (file.patch ? linesOf(file) : 0), 0) > MOST_LINES_DRAWN_AT_ONCE;
  const leftOut = diff.files.filter(({ patch }) => patch === null).length;
  const aside = (
    <span class="diff-summary small muted">
      <span>
        {counted(diff.files.length, 'file')}, +{number(diff.added)} −{number(diff.removed)}
        {leftOut > 0 && `; ${number(leftOut)} not shown`}
        {typeof change === 'string' && isCut(change) && ', and more that was not kept'}
      </span>
      {files.length > 1 && (
        <button type="button" class="quiet" onClick={() => setOpen(files, !isAnyOpen)}>
          {isAnyOpen ? 'Fold all' : 'Unfold all'}
        </button>
      )}
    </span>
  );

  return (
    <Panel title="Change" aside={aside}>
      {files.length > 1 && (
        <ol class="file-list" aria-label="Files">
          {files.map((file, index) => (
            <li key={index}>
              <button type="button" class="file-heading" onClick={() => show(file)}>
                <FileHeading file={file} issues={issuesOf(file).length} />
              </button>
            </li>
          ))}
        </ol>
      )}
      <div ref={holder}>
        {files.map((file, index) => (
          <details
            key={index}
            class="file"
            open={isOpen(file)}
            onToggle={({ currentTarget: { open } }) => open !== isOpen(file) && setOpen([file], open)}
          >
            <summary class="file-heading">
              <FileHeading file={file} issues={issuesOf(file).length} />
            </summary>
            {isOpen(file) && <FileBody file={file} issues={issuesOf(file)} isLazy={isLazy} />}
          </details>
        ))}
      </div>
      {files.length === 0 && <p class="padded muted">No file changed.</p>}
      {diff.files.length > limit && (
        <footer>
          <span class="muted">{counted(diff.files.length - limit, 'more file')}</span>
          <button type="button" onClick={() => setLimit(limit + FILES_AT_ONCE)}>
            Show more
          </button>
        </footer>
      )}
    </Panel>
  );
}

/** Scrolls to a file among the holder's children, or to an issue in it, once the next drawing has unfolded it. */
function useScrollToFile() {
  const holder = useRef<HTMLDivElement>(null);
  const [target, scrollTo] = useState<{ index: number; issue?: Issue }>();
  useLayoutEffect(() => {
    const file = target && holder.current?.children[target.index];
    if (!file) return;
    const key = target.issue && keyOf(target.issue);
    const remark = [...file.querySelectorAll<HTMLElement>('.remark')].find(
      ({ dataset }) => dataset.issue === key,
    );
    (remark ?? file).scrollIntoView({ block: remark ? 'center' : 'start' });
    (remark ?? file.querySelector('summary'))?.focus({ preventScroll: true });
  }, [target]);
  return { holder, scrollTo };
}

function FileHeading({ file, issues }: { file: FileDiff; issues: number }) {
  const { path, oldPath, status, added, removed, binary, patch } = file;
  const remarks = [status !== 'modified' && status, binary && 'binary', patch === null && 'not shown'];
  return (
    <>
      <span class="path">{showDirectionMarks(oldPath ? `${oldPath} → ${path}` : path)}</span>
      {issues > 0 && <span class="badge major">{counted(issues, 'issue')}</span>}
      <span class="status">{remarks.filter(Boolean).join(', ')}</span>
      {added > 0 && <span class="plus">+{number(added)}</span>}
      {removed > 0 && <span class="minus">−{number(removed)}</span>}
    </>
  );
}

function FileBody({
  file: { path, patch },
  issues,
  isLazy,
}: {
  file: FileDiff;
  issues: Issue[];
  isLazy: boolean;
}) {
  if (patch !== null) return <Patch path={path} patch={patch} issues={issues} isLazy={isLazy} />;
  return (
    <>
      <Remarks issues={issues} />
      <p class="left-out">Its lines are left out, to keep the change small enough to show.</p>
    </>
  );
}
