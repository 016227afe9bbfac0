# Copy to .github/workflows/qgate.yml, and set the repository variable QGATE_SOURCE to a git URL or tarball of qgate.
name: qgate

on:
  pull_request:
    types: [opened, reopened, synchronize, labeled]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      # Whatever installs your project's dependencies.
      INSTALL: npm ci
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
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

      - name: Check the pull request
        env:
          # Only the run that the label itself starts is accepted, so a later push withdraws it.
          ACCEPTED: ${{ github.event.action == 'labeled' && github.event.label.name == 'qgate-accept' }}
        run: |
          sh -c "$INSTALL"
          status=0
          # HEAD is the pull request merged into its base. The event's base.sha can be older than that base.
          qgate check --since HEAD^1 || status=$?
          [ "$status" = 3 ] || exit "$status"
          if [ "$ACCEPTED" = true ]; then
            echo '::notice::The weakened checks were accepted with the label qgate-accept.'
          else
            echo '::error::A check was weakened. To accept that, a maintainer adds the label qgate-accept.'
            exit 3
          fi
