package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/text/suggest"
)

// agentScript takes a patch, and a citation as JSON. The implementer gives no reply, and the reviewer calls everything met.
const agentScript = `case $SPECVISE_ROLE in
implement) git apply --whitespace=nowarn "$1" ;;
spec-review)
	printf '%s\n' "$SPECVISE_CRITERIA" | {
		printf '{"criteria": ['
		comma=
		while read -r id; do
			[ -n "$id" ] || continue
			printf '%s{"id": "%s", "verdict": "met", "built": "the commit", "evidence": [%s]}' "$comma" "$id" "$2"
			comma=,
		done
		printf ']}'
	} >"$SPECVISE_REPLY" ;;
esac
`

// writeAgent saves the agent that makes a commit's change in a folder, and returns its command.
func writeAgent(ctx context.Context, repo *git.Repo, c commit, dir string) (string, error) {
	script, patch := filepath.Join(dir, "agent.sh"), filepath.Join(dir, "commit.patch")
	if _, err := repo.Run(ctx, "diff-tree", "--patch", "--binary", "--output="+patch, c.parent, c.id); err != nil {
		return "", err
	}
	place, err := citation(ctx, repo, c)
	if err != nil {
		return "", err
	}
	quoted, err := json.Marshal(place)
	if err != nil {
		return "", err
	}
	command := "sh " + suggest.ShellWord(script) + " " + suggest.ShellWord(patch) + " " + suggest.ShellWord(string(quoted))
	return command, os.WriteFile(script, []byte(agentScript), 0o644)
}

// citation is the line that a reviewer would point at: a changed assertion, or else a changed line of
// a test, or else any changed line. Of equals it takes the longest, which is seldom an import or a brace.
func citation(ctx context.Context, repo *git.Repo, c commit) (place string, _ error) {
	bestRank, longest := 0, 0
	for _, f := range c.files {
		if f.new == "" {
			continue
		}
		diff, err := repo.Run(ctx, "diff-tree", "--unified=0", c.parent, c.id, "--", f.path)
		if err != nil {
			return "", err
		}
		lines, tests := strings.Split(f.new, "\n"), f.tests(f.new)
		linesBeforeTests := strings.Count(strings.TrimSuffix(f.new, tests), "\n")
		for _, n := range changedLines(diff) {
			line, rank := lines[n-1], 1
			if tests != "" && n > linesBeforeTests {
				rank = 2
				if assertion.MatchString(line) {
					rank = 3
				}
			}
			if rank > bestRank || rank == bestRank && len(line) > longest {
				place, bestRank, longest = fmt.Sprintf("%s:%d", f.path, n), rank, len(line)
			}
		}
	}
	return place, nil
}

var hunkHeader = regexp.MustCompile(`(?m)^@@ \S+ \+(\d+)(?:,(\d+))? @@`)

// changedLines numbers the new lines of a diff that has no context. For a deletion it gives the line above.
func changedLines(diff string) (numbers []int) {
	for _, hunk := range hunkHeader.FindAllStringSubmatch(diff, -1) {
		start, _ := strconv.Atoi(hunk[1])
		count, _ := strconv.Atoi(hunk[2])
		for i := range max(count, 1) {
			numbers = append(numbers, max(start, 1)+i)
		}
	}
	return numbers
}
