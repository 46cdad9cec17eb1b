#!/bin/sh
# Plays every role. T1 needs two attempts, T2 and T9 ask a question, and T3 is never found met.
set -eu
brief=$(cat)
reply() { printf '%s\n' "$1" >"$SPECVISE_REPLY"; }

case $SPECVISE_ROLE:$SPECVISE_TASK:$SPECVISE_ATTEMPT in
oracle:*) mkdir tests && echo 'test -f T1.txt' >tests/first.sh ;;
implement:T1:1) echo wrong >T0.txt ;;
implement:T2:1 | implement:T9:1) reply '{"questions": ["Which time zone?"]}' ;;
implement:*)
	rm -f T0.txt
	echo "note $SPECVISE_ATTEMPT of $SPECVISE_TASK" >"$SPECVISE_TASK.txt"
	reply '{"summary": "Wrote the note", "decisions": ["Plain text"]}'
	;;
spec-review:*)
	verdict='"verdict": "met", "built": "a note", "evidence": ["agent.sh:1"]'
	[ "$SPECVISE_TASK" != T3 ] || verdict='"verdict": "missing", "gap": "it is not signed"'
	verdicts=$(printf '%s\n' "$brief" | sed -n "s/^### \(.*\)/,{\"id\": \"\1\", $verdict}/p" | tr -d '\n')
	reply "{\"criteria\": [${verdicts#,}], \"extra\": [\"a blank line\"]}"
	;;
quality-review:*) reply '{"issues": [{"severity": "minor", "place": "agent.sh:1", "problem": "it is terse"}]}' ;;
esac
