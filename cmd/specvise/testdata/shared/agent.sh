#!/bin/sh
# A scripted agent for tests. It keeps each brief in $WORK/briefs and logs each call in $WORK/calls.
# As an implementer it writes TASK.txt, unless the variable ON_TASK holds a command to run instead.
set -eu
mkdir -p "$WORK/briefs"
brief=$WORK/briefs/$SPECVISE_TASK-$SPECVISE_ROLE-$SPECVISE_ATTEMPT
cat >"$brief"

note() { echo "note of $SPECVISE_TASK" >"$SPECVISE_TASK.txt"; }
reply() { printf '%s\n' "$1" >"$SPECVISE_REPLY"; }
# verdicts VERDICT [CITATION] gives every id in the brief the same verdict.
verdicts() {
	items=$(sed -n 's/^### //p' "$brief" | while read -r id; do
		printf ',{"id": "%s", "verdict": "%s", "built": "a note", "gap": "%s", "evidence": ["%s"]}' "$id" "$1" "${GAP:-}" "${2:-$(git ls-files | head -1):1}"
	done)
	reply "{\"criteria\": [${items#,}]}"
}
scripted() { printenv "$1" || echo "$2"; }
printenv() { eval "test -n \"\${$1:-}\" && printf '%s\n' \"\$$1\""; }

case $SPECVISE_ROLE in
implement)
	echo "$SPECVISE_TASK" >>"$WORK/calls"
	eval "$(scripted "ON_$(echo "$SPECVISE_TASK" | tr -c 'A-Za-z0-9\n' _)" note)"
	;;
spec-review) eval "$(scripted ON_SPEC_REVIEW 'verdicts met')" ;;
quality-review) eval "$(scripted ON_QUALITY_REVIEW 'reply "{\"issues\": []}"')" ;;
plan) eval "$(scripted ON_PLAN :)" ;;
oracle) eval "$(scripted ON_ORACLE :)" ;;
esac
