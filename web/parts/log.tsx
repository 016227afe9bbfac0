import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { LogEntry, LogPage } from '../../src/decision/work.ts';
import { number } from '../format.ts';
import { pathTo, withQuery } from '../state/address.ts';
import { LIVE_MS, useApi } from '../state/api.ts';
import { Await, Panel } from './basics.tsx';

/** How near the end a reader must be for a live log to keep them there. */
const NEAR_END_PIXELS = 24;

/** A log's file is named after its id. */
export function logIdOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1).replace(/\.log$/, '');
}

/** A command's output, opened at its end. A live one follows what is added, unless the reader has scrolled up. */
export function Log({ id, isLive = false }: { id: string; isLive?: boolean }) {
  const last = useApi<LogPage>(pathTo('logs', id), isLive ? LIVE_MS : undefined);
  const box = useRef<HTMLElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (isAtEnd.current) box.current?.scrollTo(0, box.current.scrollHeight);
  }, [last.data?.bytes]);
  const notePlace = ({
    currentTarget: { scrollHeight, scrollTop, clientHeight },
  }: {
    currentTarget: HTMLElement;
  }) => {
    isAtEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS;
  };

  return (
    <Await loaded={last}>
      {({ text, start }) => (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it.
        <section class="log" aria-label="Log" tabIndex={0} ref={box} onScroll={notePlace}>
          {start > 0 && !isLive && <Earlier id={id} before={start} />}
          <pre>{text}</pre>
        </section>
      )}
    </Await>
  );
}

function Earlier({ id, before }: { id: string; before: number }) {
  const [isWanted, setWanted] = useState(false);
  if (isWanted) return <EarlierPage id={id} before={before} />;
  return (
    <button type="button" class="news" onClick={() => setWanted(true)}>
      Show earlier output ({number(Math.ceil(before / 1024))} KB)
    </button>
  );
}

function EarlierPage({ id, before }: { id: string; before: number }) {
  return (
    <Await loaded={useApi<LogPage>(withQuery(pathTo('logs', id), { before: `${before}` }))}>
      {({ text, start }) => (
        <>
          {start > 0 && <Earlier id={id} before={start} />}
          <pre>{text}</pre>
        </>
      )}
    </Await>
  );
}

/** All that a run's agent has printed, with a log for each time that it was called. */
export function AgentOutput({ run, isLive = false }: { run: string; isLive?: boolean }) {
  const { data } = useApi<{ logs: LogEntry[] }>(
    withQuery('/logs', { decision: run }),
    isLive ? LIVE_MS : undefined,
  );
  const logs = data?.logs.filter(({ name }) => name === 'agent') ?? [];
  if (logs.length === 0 && !isLive) return null;
  return (
    <Panel title="The agent's output" aside={isLive && <span class="pulse running">Live</span>}>
      {logs.length === 0 && <p class="padded muted">It has printed nothing so far.</p>}
      {logs.map(({ id }) => (
        <Log key={id} id={id} isLive={isLive} />
      ))}
    </Panel>
  );
}
