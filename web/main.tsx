import { render } from 'preact';
import { App } from './app.tsx';
import { followLinks } from './state/address.ts';
import { applyTheme } from './state/theme.ts';
import { followOtherTabs, takeTokenFromLink } from './state/token.ts';

applyTheme();
followOtherTabs();
addEventListener('hashchange', takeTokenFromLink);
await takeTokenFromLink();
followLinks();
render(<App />, document.body);
