# Copy to .github/workflows/qgate-tasks.yml. Set the repository variable QGATE_SOURCE to a git URL or tarball of qgate,
# and the secrets QGATE_STORE, a PostgreSQL URL, and ANTHROPIC_API_KEY.
name: qgate tasks

on: workflow_dispatch

permissions:
  contents: write

concurrency: qgate-tasks

jobs:
  tasks:
    runs-on: ubuntu-latest
    timeout-minutes: 350
    strategy:
      # One share's red task must not cancel the others.
      fail-fast: false
      matrix:
        share: [1, 2, 3, 4]
    env:
      # One task on each line.
      TASKS: tasks.txt
      # Whatever installs your agent and your project's dependencies.
      INSTALL: npm install --global @anthropic-ai/claude-code && npm ci
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          # The agent must not be able to push.
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22

      - name: Install qgate
        working-directory: ${{ runner.temp }}
        env:
          SOURCE: ${{ vars.QGATE_SOURCE }}
        run: |
          npm pack "${SOURCE:?Set the repository variable QGATE_SOURCE.}"
          npm install --global ./qgate-*.tgz

      - name: Run this share of the tasks
        env:
          INDEX: ${{ strategy.job-index }}
          TOTAL: ${{ strategy.job-total }}
          QGATE_STORE: ${{ secrets.QGATE_STORE }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: |
          share="$RUNNER_TEMP/share.txt"
          awk -v mine="$INDEX" -v total="$TOTAL" '/^[ \t\r]*(#|$)/ { next } n++ % total == mine' "$TASKS" > "$share"
          [ -s "$share" ] || exit 0
          sh -c "$INSTALL"
          qgate run --tasks "$share" --jobs 2 --stop-after 4h --agent claude

      - name: Push the green branches and the attempts
        if: always()
        env:
          GH_TOKEN: ${{ github.token }}
          INDEX: ${{ strategy.job-index }}
        run: |
          qgate recover
          [ -n "$(git for-each-ref refs/heads/qgate refs/qgate/attempts)" ] || exit 0
          git -c credential.helper='!gh auth git-credential' push --no-verify origin \
            "refs/heads/qgate/*:refs/heads/qgate-$GITHUB_RUN_NUMBER-$GITHUB_RUN_ATTEMPT-$INDEX/*" \
            'refs/qgate/attempts/*:refs/qgate/attempts/*'
