name: Firmware

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  compile:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        config: [esphome/kai-stick.yaml, tests/firmware/board/travelling.yaml]
    env:
      ESPHOME_BUILD_PATH: ${{ github.workspace }}/build
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: pip install --requirement requirements/esphome.txt
      - run: esphome compile ${{ matrix.config }}
      - if: matrix.config == 'esphome/kai-stick.yaml'
        name: Collect the images
        run: |
          mkdir images
          for kind in factory ota; do
            cp "build/kai/build/firmware.$kind.bin" "images/kai-stick.$kind.bin"
          done
      - if: matrix.config == 'esphome/kai-stick.yaml'
        uses: actions/upload-artifact@v4
        with:
          name: kai-stick
          path: images
