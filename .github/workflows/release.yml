# Pushing a tag such as v1.0.0 makes a draft release with an archive for each platform.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      - name: Build the archives
        run: go run ./tools/release -version "$GITHUB_REF_NAME" -out dist
      - name: Export a game with the archive alone
        run: |
          unzip -q dist/*-linux-amd64.zip -d "$RUNNER_TEMP"
          cd "$RUNNER_TEMP"/novella-*-linux-amd64
          PATH=/nonexistent ./novella new story
          PATH=/nonexistent ./novella build story
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
