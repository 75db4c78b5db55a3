name: Validate

on:
  push:
    branches: [main]
  pull_request:
  # Both checks follow Home Assistant's rules, which change while Kai does not.
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  hassfest:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: home-assistant/actions/hassfest@master

  hacs:
    runs-on: ubuntu-24.04
    steps:
      - uses: hacs/action@main
        with:
          category: integration
