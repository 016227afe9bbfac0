import { useCell } from '../state/cell.ts';
import { switchTheme, theme } from '../state/theme.ts';
import { signOut } from '../state/token.ts';

const SECTIONS = {
  '': 'Overview',
  inbox: 'Inbox',
  nights: 'Nights',
  decisions: 'Decisions',
  attempts: 'Attempts',
  stats: 'Stats',
};

export function TopBar({ section, waiting, isLive }: { section: string; waiting: number; isLive: boolean }) {
  const current = section === 'session' ? 'decisions' : section;
  const otherTheme = useCell(theme) === 'dark' ? 'Light' : 'Dark';
  return (
    <header class="top-bar">
      <Brand />
      <nav aria-label="Sections">
        {Object.entries(SECTIONS).map(([path, name]) => (
          <a key={path} href={`/${path}`} aria-current={path === current ? 'page' : undefined}>
            {name}
            {path === 'inbox' && (
              <span class={waiting > 0 ? 'count due' : 'count'}>{waiting > 99 ? '99+' : waiting}</span>
            )}
          </a>
        ))}
      </nav>
      <div class="tools">
        <span class={`pulse ${isLive ? 'pass' : 'fail'}`} role="status">
          {isLive ? 'Live' : 'Offline'}
        </span>
        <button type="button" class="quiet" aria-label={`${otherTheme} theme`} onClick={switchTheme}>
          {otherTheme}
        </button>
        <button type="button" class="quiet" onClick={() => signOut({ wasRefused: false })}>
          Sign out
        </button>
      </div>
    </header>
  );
}

export function Brand() {
  return (
    <span class="brand">
      <img src="/assets/icon.svg" alt="" width={22} height={22} />
      qgate
    </span>
  );
}
