name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  firmware:
    uses: ./.github/workflows/firmware.yml

  release:
    needs: firmware
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: scripts/release "$GITHUB_REF_NAME" assets
      - uses: actions/download-artifact@v5
        with:
          name: kai-stick
          path: assets
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes assets/*
        env:
          GH_TOKEN: ${{ github.token }}

  # Needs GitHub Actions as the source of the repository's Pages, and the
  # environment github-pages open to tags that match v*.
  flasher:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # A browser may not fetch a release's files from another site, so the page has its own copy.
      - uses: actions/download-artifact@v5
        with:
          name: kai-stick
          path: flasher
      - name: Add ESP Web Tools
        run: |
          npm install --no-save --ignore-scripts esp-web-tools@10.4.0
          cp --recursive node_modules/esp-web-tools/dist/web flasher/esp-web-tools
          cp node_modules/esp-web-tools/LICENSE flasher/esp-web-tools
      - uses: actions/upload-pages-artifact@v4
        with:
          path: flasher
      - id: deploy
        uses: actions/deploy-pages@v4
