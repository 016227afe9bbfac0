const TASKS = `- Print a receipt
- Rename count to size
- Charge for shipping
- Support coupons
`;

export function workANight({ write, heading, type }) {
  heading('A night of tasks, each in a workspace, while the checkout is in use');
  write('../tonight.md', TASKS);
  write('notes.txt', 'Mine, and not committed.\n');
  type('git restore cart.mjs && cat ../tonight.md');
  type('qgate run --tasks ../tonight.md --jobs 2 -- scripted-agent', 4);

  heading('Its morning: two changes are green apart and red together, so only one of them lands');
  type('qgate merge');
  type('qgate merge --all', 1);
  type('git status --short && git log --oneline');
}
