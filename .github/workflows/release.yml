# Builds the command, with its page and its shell completions, for each tag that starts with v.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: ./x build --locked
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: dist

  command:
    needs: site
    strategy:
      matrix:
        # The oldest Linux images, so that the command runs with an older C library too.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: site
          path: dist
      - name: Build and pack
        run: |
          name=irheat-$(rustc -vV | sed -n 's/^host: //p')
          scripts/build-command.sh release "$name"
          mkdir "$name/completions" packed
          for pair in bash:irheat.bash zsh:_irheat fish:irheat.fish powershell:irheat.ps1; do
            "$name/irheat" completions "${pair%:*}" > "$name/completions/${pair#*:}"
          done
          "$name/irheat" bundle www/examples/branch -o target/example.html
          cp README.md LICENSE-* "$name"
          tar -czf "packed/$name.tar.gz" "$name"
      - uses: actions/upload-artifact@v4
        with:
          name: command-${{ matrix.os }}
          path: packed

  publish:
    needs: command
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: command-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft ./*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
