# Copy this to .aider.conf.yml. After each edit, Aider runs qgate and shows the model what fails.
auto-test: true
test-cmd: qgate check --since HEAD
# HEAD must stay where the work began, or the agent's own break would count as an old failure.
auto-commits: false
