#!/usr/bin/env bash
# Trunk's last step. Trunk puts a hash in the names of the page's own files. This gives the worker
# and the examples one too, so that a page can only ever load the files of its own build, and tells
# the service worker which files those are.
set -euo pipefail
cd "${TRUNK_STAGING_DIR:?Trunk runs this script}"

list_files() { find . -type f | cut -c 3- | LC_ALL=C sort; }

rm examples/regenerate.sh
build=build-$(list_files | xargs cksum | cksum | cut -d ' ' -f 1)
mkdir "$build"
mv irheat-worker* examples "$build"

page=$(sed -E "s#href=\"(irheat-worker|examples/)#href=\"$build/\\1#" index.html)
printf '%s\n' "$page" > index.html

files=$(list_files | grep -v -x -e index.html -e service-worker.js | paste -s -d ' ' -)
script=$(sed -e "s#@BUILD@#$build#" -e "s#@FILES@#$files#" service-worker.js)
printf '%s\n' "$script" > service-worker.js
