const DESIGN = `Keep each cart in Redis, under its session's id, and let it expire after a day.
Prices are read again at checkout, so an old cart cannot hold an old price.

\`\`\`js
async function saveCart(session, cart) {
  // TODO: implement
}
\`\`\`
`;

/** Leaves a change and an answer for a person to decide on, then serves them until Ctrl-C. */
export function openTheDashboard({ write, heading, type, leaveRunning }, serveArguments) {
  heading('A change that skips a test is parked for you');
  type('rm notes.txt');
  type('qgate run -m "Round to dollars" -- scripted-agent "Round to dollars"', 3);

  heading('So is a design with a hole in it');
  write('../design.md', DESIGN);
  type(
    'qgate review --session demo --phase phase_1_arch --prompt "Design how carts are stored" --answer-file ../design.md',
    3,
  );

  heading('Open this link');
  // A command from the page is pasted into a shell that lacks the demo's home, and with it git's identity.
  type('git config user.name Demo && git config user.email demo@example.com');
  leaveRunning(['serve', '--port', '0', ...serveArguments]);
}
