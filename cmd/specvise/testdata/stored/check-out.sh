#!/bin/sh
# Copies the folder that is the argument here and commits it, under the same id on every machine,
# since the stored branch and journal name that commit.
set -eu
cp -R "$1/." .
git init -q
git add -A
export GIT_AUTHOR_DATE='2026-01-01T00:00:00Z' GIT_COMMITTER_DATE='2026-01-01T00:00:00Z'
git -c user.name=Test -c user.email=test@example.com commit -q -m 'Approve the features'
