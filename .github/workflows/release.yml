name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, program: hushfire }
          - { os: macos-latest, name: macos-arm64, program: hushfire }
          - { os: windows-latest, name: windows-x86_64, program: hushfire.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal
      - run: cargo +1.95 build --locked --profile dist
      - run: target/dist/${{ matrix.program }} sim depot
      - run: tar -czf hushfire-${{ matrix.name }}.tar.gz LICENSE README.md -C target/dist ${{ matrix.program }}
      - uses: actions/upload-artifact@v4
        with:
          name: hushfire-${{ matrix.name }}
          path: hushfire-${{ matrix.name }}.tar.gz

  publish-binaries:
    needs: binary
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: hushfire-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --notes "See CHANGELOG.md." hushfire-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: web/build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web/dist

  publish-page:
    needs: page
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
