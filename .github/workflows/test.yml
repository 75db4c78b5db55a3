name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/cache@v4
        with:
          path: ~/.cache/kai/models
          key: models-${{ hashFiles('requirements/models.json', 'requirements/speech.txt') }}
      - name: Let the tests make their network namespace
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: scripts/test
