import { Cell } from './cell.ts';

const KEY = 'qgate.theme';
const system = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = () => (system.matches ? 'dark' : 'light');

export const theme = new Cell('light');

export function applyTheme(): void {
  const chosen = localStorage.getItem(KEY) ?? systemTheme();
  document.documentElement.dataset.theme = chosen;
  theme.set(chosen);
  system.onchange = applyTheme;
}

/** Switching back to what the system has means following it again. */
export function switchTheme(): void {
  const other = theme.value === 'dark' ? 'light' : 'dark';
  if (other === systemTheme()) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, other);
  applyTheme();
}
