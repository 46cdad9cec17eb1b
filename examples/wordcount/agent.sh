#!/bin/sh
# A script that plays a coding agent, so that a run can be watched without an API key.
# No model is involved: it knows the answers to specs/top-words and nothing else, and as a
# reviewer it approves whatever it is shown.
set -eu
brief=$(cat)

due() { # Does the brief ask for this test to pass?
	printf '%s\n' "$brief" | sed -n '/^## Checks that must pass/,$p' | grep -Eq "$1"
}

edit() { # Run sed on a file in place.
	sed "$1" "$2" >"$2.new" && mv "$2.new" "$2"
}

add_ranking() {
	cat >count/top.go <<'GO'
package count

import "sort"

// Tally is a word and how often it occurs.
type Tally struct {
	Word  string
	Count int
}

// Top returns the n most frequent words.
func Top(words []string, n int) []Tally {
	var tallies []Tally
	at := map[string]int{}
	for _, word := range words {
		if _, seen := at[word]; !seen {
			at[word], tallies = len(tallies), append(tallies, Tally{Word: word})
		}
		tallies[at[word]].Count++
	}
	sort.SliceStable(tallies, func(i, j int) bool {
		if tallies[i].Count != tallies[j].Count {
			return tallies[i].Count > tallies[j].Count
		}
		return false
	})
	return tallies[:min(max(n, 0), len(tallies))]
}
GO
	cat >main.go <<'GO'
// Wordcount prints how many words its standard input holds, or with -top which are most frequent.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"

	"example.com/wordcount/count"
)

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("wordcount", flag.ContinueOnError)
	flags.SetOutput(stderr)
	top := flags.Int("top", 0, "print the `N` most frequent words")
	if flags.Parse(args) != nil {
		return 2
	}
	words, err := count.Words(stdin)
	if err != nil {
		fmt.Fprintln(stderr, "wordcount:", err)
		return 1
	}
	if flags.NFlag() == 0 {
		fmt.Fprintln(stdout, len(words))
	}
	for _, t := range count.Top(words, *top) {
		fmt.Fprintln(stdout, t.Count, t.Word)
	}
	return 0
}
GO
}

break_ties() {
	edit 's/return false/return tallies[i].Word < tallies[j].Word/' count/top.go
}

explain_read_failure() {
	edit 's/"wordcount:", err)/"wordcount:", err, "(no ranking was printed)")/' main.go
}

refuse_bad_count() {
	edit '/words, err := count.Words/i\
	if flags.NFlag() > 0 \&\& *top < 1 {\
		fmt.Fprintln(stderr, "wordcount: -top must be 1 or more, not", *top)\
		return 2\
	}
' main.go
	gofmt -w main.go
}

implement() {
	if due TestTopOrder; then add_ranking; fi
	if due TestTopTies; then break_ties; fi
	if due TestTopReadFailure; then explain_read_failure; fi
	if due TestTopBadCount; then refuse_bad_count; fi
	if [ -z "$(git status --porcelain)" ]; then # A task that it has no answer for still gets a commit.
		printf '%s\n' "$brief" | sed -n '/^## Your task/,/^## /s/^- \[.\] /- /p' >>SCRIPTED.md
	fi
	echo "scripted agent, process $$: built $SPECVISE_TASK"
	echo "{\"summary\": \"Scripted answer to $SPECVISE_TASK.\"}" >"$SPECVISE_REPLY"
}

approve_everything() { # A real reviewer would read the code. This one only finds the ids.
	printf '%s\n' "$brief" | sed -n 's/^### //p' | {
		printf '{"criteria": ['
		comma=
		while read -r id; do
			printf '%s{"id": "%s", "verdict": "met", "built": "Scripted verdict.", "evidence": ["main.go:1"]}' "$comma" "$id"
			comma=,
		done
		echo ']}'
	} >"$SPECVISE_REPLY"
}

case $SPECVISE_ROLE in
implement) implement ;;
spec-review) approve_everything ;;
quality-review) echo '{"issues": []}' >"$SPECVISE_REPLY" ;;
*) echo "the scripted agent cannot play the role $SPECVISE_ROLE" >&2 && exit 1 ;;
esac
