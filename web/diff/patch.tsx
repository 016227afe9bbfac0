import { Fragment } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Issue } from '../../src/decision/decision.ts';
import { Badge } from '../parts/basics.tsx';
import { highlight } from './highlight.ts';
import { keyOf } from './jumps.ts';
import { type DiffLine, readLines } from './read-patch.ts';

/** The browser watches every block at every frame, so smaller ones scroll worse. Larger ones take long to colour. */
const BLOCK_LINES = 100;

type Marks = Map<DiffLine | undefined, Issue[]>;

interface Props {
  path: string;
  patch: string;
  issues: readonly Issue[];
  /** Set in a long diff, whose lines are drawn in full only as they come near the window. */
  isLazy: boolean;
}

/** One file's lines, with each issue under its own. An issue whose line is not among them comes first. */
export function Patch({ path, patch, issues, isLazy }: Props) {
  // Given the same nodes, Preact skips them when live data redraws the page.
  const content = useMemo(() => {
    const lines = readLines(patch);
    const marks: Marks = new Map();
    for (const issue of issues) {
      const numbered = lines.filter(({ number }) => number !== undefined && number === issue.line);
      const line = numbered.find(({ kind }) => kind !== 'removed') ?? numbered[0];
      marks.set(line, [...(marks.get(line) ?? []), issue]);
    }
    const blocks = Array.from({ length: Math.ceil(lines.length / BLOCK_LINES) }, (_, index) =>
      lines.slice(index * BLOCK_LINES, (index + 1) * BLOCK_LINES),
    );
    return (
      <>
        <Remarks issues={marks.get(undefined)} />
        {blocks.map((block, index) => (
          <Block
            key={index}
            path={path}
            lines={block}
            marks={marks}
            isLazy={isLazy && !block.some((line) => marks.has(line))}
          />
        ))}
      </>
    );
  }, [path, patch, isLazy, issues.map(keyOf).join()]);
  return <div class="diff">{content}</div>;
}

function Block({
  path,
  lines,
  marks,
  isLazy,
}: {
  path: string;
  lines: DiffLine[];
  marks: Marks;
  isLazy: boolean;
}) {
  const holder = useRef<HTMLDivElement>(null);
  const [isNear, setNear] = useState(false);
  useEffect(() => {
    if (!isLazy || !holder.current) return;
    const watcher = new IntersectionObserver((entries) => setNear(entries.at(-1)?.isIntersecting === true), {
      rootMargin: '100% 0px',
    });
    watcher.observe(holder.current);
    return () => watcher.disconnect();
  }, [isLazy]);
  // Once drawn it stays so, or a selection that reaches over it would be lost.
  const isDrawn = useRef(false);
  isDrawn.current ||= isNear || !isLazy;

  const content = useMemo(
    // Until then it is one text of the same height, which the browser's own search finds.
    () =>
      isDrawn.current ? drawLines(path, lines, marks) : <div>{lines.map(({ text }) => text).join('\n')}</div>,
    [isDrawn.current, lines],
  );
  return (
    <div
      ref={holder}
      class={isLazy ? 'lazy' : undefined}
      style={{ containIntrinsicHeight: `auto ${lines.length}lh` }}
    >
      {content}
    </div>
  );
}

function drawLines(path: string, lines: DiffLine[], marks: Marks) {
  const tokens = highlight(path, lines);
  return lines.map((line, index) => {
    const parts = tokens.get(line)?.map(({ text, style }, at) =>
      style ? (
        <span key={at} class={style}>
          {text}
        </span>
      ) : (
        text
      ),
    );
    return (
      <Fragment key={index}>
        <div class={line.kind} data-number={line.number}>
          {parts ? [line.text[0], ...parts] : line.text}
        </div>
        {marks.has(line) && <Remarks issues={marks.get(line)} />}
      </Fragment>
    );
  });
}

export function Remarks({ issues = [] }: { issues?: readonly Issue[] }) {
  return (
    <>
      {issues.map((issue, index) => (
        <aside key={index} class={`remark ${issue.severity}`} data-issue={keyOf(issue)} tabIndex={-1}>
          <Badge word={issue.severity} />
          <span>{issue.message}</span>
        </aside>
      ))}
    </>
  );
}
