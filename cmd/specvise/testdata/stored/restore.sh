#!/bin/sh
# Puts the recording that is the argument back where it was made: here, in .git and in $STATE.
set -eu
sh "$(dirname "$0")/check-out.sh" "$1/checkout"
git fast-import --quiet <"$1/branches.fast-import"
cp -R "$1/runs" .git/specvise
mkdir -p "$STATE/interviews"
cp -R "$1/approved" "$STATE"
cp "$1/interview.json" "$PROGRESS"
