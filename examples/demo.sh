#!/bin/sh
# Copies the wordcount example into a scratch repository and takes it from spec to branch, with a
# script playing the agent. It needs Go and git, and no API key.
set -eu
examples=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
if ! command -v specvise >/dev/null; then
	(cd "$examples/.." && go build -o "$scratch/bin/specvise" ./cmd/specvise)
	PATH=$scratch/bin:$PATH
fi

cp -R "$examples/wordcount" "$scratch/wordcount"
cd "$scratch/wordcount"
git init -q
git config user.name "specvise demo"
git config user.email demo@example.com
git config commit.gpgSign false

step() { printf '\n$ %s\n' "$*" && "$@"; }
step specvise lint specs/top-words
step specvise plan specs/top-words --granularity fine
step specvise approve specs/top-words --yes
git add . && git commit -q -m "Plan the top-words feature"
step specvise run specs/top-words --agent-cmd ./agent.sh
step specvise report specs/top-words
step git --no-pager log --oneline specvise/top-words
printf '\nThe repository is in %s\n' "$PWD"
