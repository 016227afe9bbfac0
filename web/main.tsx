import { render } from 'preact';
import { App } from './app.tsx';
import { followLinks } from './state/address.ts';
import { applyTheme } from './state/theme.ts';
import { takeTokenFromLink } from './state/token.ts';

takeTokenFromLink();
addEventListener('hashchange', takeTokenFromLink);
applyTheme();
followLinks();
render(<App />, document.body);
