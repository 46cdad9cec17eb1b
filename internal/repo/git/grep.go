package git

import (
	"context"
	"strings"
)

// Line is one line of a file in a tree.
type Line struct{ Path, Text string }

// Grep finds the lines of a tree's text files that hold any of some whole words, up to 20 in each file.
func (r *Repo) Grep(ctx context.Context, tree string, words []string) ([]Line, error) {
	if len(words) == 0 {
		return nil, nil
	}
	out, err := r.Pipe(ctx, []byte(strings.Join(words, "\n")+"\n"),
		"grep", "-z", "-I", "-w", "-F", "--no-color", "--no-line-number", "--no-column", "--max-count=20", "-f", "-", tree, "--")
	if saidNo(err) {
		return nil, nil
	}
	var lines []Line
	for line := range strings.Lines(string(out)) {
		name, text, _ := strings.Cut(line, "\x00")
		lines = append(lines, Line{strings.TrimPrefix(name, tree+":"), text})
	}
	return lines, err
}
