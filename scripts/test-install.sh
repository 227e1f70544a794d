#!/usr/bin/env bash
# Installs the tarball and the git URL outside the checkout, with the documented commands, and asks each a question.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# npm puts the checkout's own tools on the path of its scripts, and a user has none of them.
PATH=$(tr : '\n' <<<"$PATH" | grep -v /node_modules/.bin | paste -sd :)
export ONNXRUNTIME_NODE_INSTALL=skip

answers() {
  export TRACEPILOT_DATA="$scratch/data-$RANDOM"
  "$@" ingest "$checkout/e2e/handbook"
  "$@" ask "How many weeks of parental leave does a new parent get?" | grep "weeks"
}

cd "$checkout"
# Building again would take dist/ away from the tests that run beside this one.
npm pack --ignore-scripts --silent --pack-destination "$scratch" >/dev/null
cd "$scratch"
npm install --global --prefix "$scratch/global" ./tracepilot-server-*.tgz
answers "$scratch/global/bin/tracepilot"

mkdir project && cd project
npm install --prefix . "git+file://$checkout"
answers npx --no tracepilot
