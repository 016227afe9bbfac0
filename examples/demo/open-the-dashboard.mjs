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
  heading('In a session with hooks, a turn that breaks a test is sent back');
  const hook = (payload) =>
    type(`echo '${JSON.stringify({ session_id: 'cart', ...payload })}' | qgate hook claude`);
  const stop = (answer) => hook({ hook_event_name: 'Stop', last_assistant_message: answer });
  type('rm notes.txt && qgate trust');
  hook({ hook_event_name: 'UserPromptSubmit', prompt: 'Never go below zero' });
  type('scripted-agent "Never go below zero"');
  stop('A total now stops at zero.');
  type('echo "Never go below zero" | scripted-agent');
  stop('I had taken the smaller of the two. A total now stops at zero, and the test passes.');
  type('git commit -qam "Never go below zero"');

  heading('A change that skips a test is parked for you');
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
