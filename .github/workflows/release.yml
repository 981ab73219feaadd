name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    # What is built here runs on Debian 12, and on anything with a later C library.
    container: rust:1.95-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: cargo build --profile dist --locked
      - name: Check that the tag is this version
        run: test "$(target/dist/idlequest --version)" = "idlequest ${GITHUB_REF_NAME#v}"
      - name: Make the archive and the package
        run: |
          packaging/build-deb target/dist/idlequest dist
          name="idlequest-${GITHUB_REF_NAME#v}-$(uname -m)-linux"
          mkdir "$name"
          cp -r target/dist/idlequest README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT config docs "$name"
          tar -czf "dist/$name.tar.gz" "$name"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd dist && sha256sum -- *.deb *.tar.gz >SHA256SUMS)
          awk -v version="${GITHUB_REF_NAME#v}" '/^## / { is_ours = ($2 == version); next } is_ours' CHANGELOG.md >notes.md
          gh release create "$GITHUB_REF_NAME" --draft --notes-file notes.md dist/*
