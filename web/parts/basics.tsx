import type { ComponentChildren } from 'preact';
import { moment } from '../format.ts';
import { withQuery } from '../state/address.ts';
import { type Loaded, refresh } from '../state/api.ts';

interface Titled {
  title: string;
  children?: ComponentChildren;
}

export function Panel({ title, aside, children }: Titled & { aside?: ComponentChildren }) {
  return (
    <section class="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Empty({ title, children }: Titled) {
  return (
    <div class="empty">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

/** Shows data once it is there, and until then that it is loading, or why it is not. */
export function Await<Data>({
  loaded,
  children,
}: {
  loaded: Loaded<Data>;
  children: (data: Data) => ComponentChildren;
}) {
  if (loaded.data !== undefined) return <>{children(loaded.data)}</>;
  if (loaded.error === undefined) return <p class="empty loading">Loading…</p>;
  return (
    <div class="empty" role="alert">
      <strong>This could not be loaded</strong>
      <p>
        <Prose text={loaded.error} />
      </p>
      <button type="button" onClick={refresh}>
        Try again
      </button>
    </div>
  );
}

export function Problem({ error }: { error?: string }) {
  return error ? (
    <p class="problem" role="alert">
      <Prose text={error} />
    </p>
  ) : null;
}

/** One of qgate's own messages, whose commands stand between backticks. */
export function Prose({ text }: { text: string }) {
  return <>{text.split('`').map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

/** An outcome, a status or a severity. The word says it; the colour only helps. */
export function Badge({ word, tone = word }: { word: string; tone?: string }) {
  return <span class={`badge ${tone}`}>{word}</span>;
}

export function Time({ at }: { at: string }) {
  return (
    <time dateTime={at} title={new Date(at).toString()}>
      {moment(at)}
    </time>
  );
}

export function SessionLink({ session }: { session: string }) {
  return <a href={withQuery('/session', { id: session })}>{session}</a>;
}

/** Those facts that have a value. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }) {
  return (
    <dl class="facts">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
