import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { AttemptsPage } from './pages/attempts.tsx';
import { DecisionPage } from './pages/decision.tsx';
import { DecisionsPage } from './pages/decisions.tsx';
import { InboxPage } from './pages/inbox.tsx';
import { NightPage, NightsPage } from './pages/nights.tsx';
import { OverviewPage } from './pages/overview.tsx';
import { SessionPage } from './pages/session.tsx';
import { SignInPage } from './pages/sign-in.tsx';
import { StatsPage } from './pages/stats.tsx';
import { Prose } from './parts/basics.tsx';
import { TopBar } from './parts/top-bar.tsx';
import { address } from './state/address.ts';
import { type Inbox, LIVE_MS, useApi } from './state/api.ts';
import { useCell } from './state/cell.ts';
import { access } from './state/token.ts';

export function App() {
  const { token, wasRefused } = useCell(access);
  return token ? <Dashboard key={token} /> : <SignInPage wasRefused={wasRefused} />;
}

function Dashboard() {
  const { pathname, searchParams } = useCell(address);
  const [, section = '', id] = pathname.split('/');
  const inbox: Inbox = useApi('/approvals', LIVE_MS);
  const waiting = inbox.data?.approvals.length ?? 0;

  useEffect(() => {
    document.title = `${waiting > 0 ? `(${waiting}) ` : ''}qgate · ${section || 'overview'}`;
  }, [waiting, section]);

  // A link that was followed may be gone with its page, and the keyboard's place with it.
  const main = useRef<HTMLElement>(null);
  const firstPath = useRef(pathname);
  useLayoutEffect(() => {
    if (pathname !== firstPath.current && document.activeElement === document.body)
      main.current?.focus({ preventScroll: true });
  }, [pathname]);

  return (
    <>
      <a class="skip-link" href="#main">
        Skip to the page
      </a>
      <TopBar section={section} waiting={waiting} isLive={!inbox.error} />
      <main id="main" ref={main} tabIndex={-1}>
        <CurrentPage
          section={section}
          id={id || undefined}
          query={Object.fromEntries(searchParams)}
          inbox={inbox}
        />
      </main>
      {inbox.data && inbox.error && (
        <p class="toast" role="alert">
          <Prose text={inbox.error} /> This page keeps trying.
        </p>
      )}
    </>
  );
}

function CurrentPage({
  section,
  id,
  query,
  inbox,
}: {
  section: string;
  id?: string;
  query: Record<string, string>;
  inbox: Inbox;
}) {
  switch (section) {
    case 'inbox':
      return <InboxPage id={id} query={query} inbox={inbox} />;
    case 'decisions':
      return id ? <DecisionPage key={id} id={id} /> : <DecisionsPage query={query} />;
    case 'session':
      return query.id ? <SessionPage key={query.id} session={query.id} /> : <DecisionsPage query={{}} />;
    case 'nights':
      return id ? <NightPage key={id} id={id} task={query.task} /> : <NightsPage />;
    case 'attempts':
      return <AttemptsPage id={id} />;
    case 'stats':
      return <StatsPage query={query} />;
    default:
      return <OverviewPage inbox={inbox} />;
  }
}
