#!/usr/bin/env bash
# Builds the command with the site in dist/ inside it, and copies it into a folder.
# Usage: scripts/build-command.sh CARGO_PROFILE FOLDER
set -euo pipefail
profile=$1 folder=$2

mkdir -p target "$folder"
# The lean worker only spares a first visit its download.
tar -C dist --exclude '*-lean*' -czf target/page.tar.gz .
# Unlike a feature, this flag leaves the library as it was built.
built=$(cargo rustc --locked --profile "$profile" --bin irheat --message-format json-render-diagnostics \
  -- --cfg with_page | sed -n 's/.*"executable":"\([^"]*\)".*/\1/p' | tr -s '\134' /)
# A command that is running cannot be overwritten, but it can be replaced.
rm -f "$folder/${built##*/}"
cp "$built" "$folder/"
