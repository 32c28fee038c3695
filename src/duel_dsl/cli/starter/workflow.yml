name: Rules
on: [push, pull_request]
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # duel-dsl is not on PyPI, so it is never installed by name. To say where it comes from, set the repository
      # variable DUEL_DSL_SOURCE (Settings > Secrets and variables > Actions > Variables) to git+URL@COMMIT.
      - name: Install duel-dsl
        env:
          SOURCE: ${{ vars.DUEL_DSL_SOURCE || 'INSTALLED_FROM' }}
        run: pip install "${SOURCE:?Set the repository variable DUEL_DSL_SOURCE to the git URL of duel-dsl.}"
      - run: duel-dsl validate
      - run: duel-dsl check --format github scenarios/
