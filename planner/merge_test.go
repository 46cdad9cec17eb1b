package planner

import (
	"strings"
	"testing"
)

func TestMergeLines(t *testing.T) {
	lines := func(letters string) []byte { return []byte(strings.ReplaceAll(letters, " ", "\n") + "\n") }
	for name, c := range map[string]struct{ ours, theirs, want string }{
		"apart":                    {"a b c d e", "z a b c d", "z a b c d e"},
		"neighbours reworded":      {"a B c d", "a b C d", "a B C d"},
		"added under a rewording":  {"a b c d e", "a b c D", "a b c D e"},
		"the same change":          {"a B c d e", "a B c d", "a B c d e"},
		"their line ends":          {"a b c d e", "A\r b\r c\r d\r", "A\r b\r c\r d\r e\r"},
		"one line two ways":        {"a B c d", "a X c d", ""},
		"added at one place":       {"a b c d e", "a b c d f", ""},
		"added under what is gone": {"a b x c d", "a c d", ""},
		"edited in what is gone":   {"a d", "a b C d", ""},
	} {
		got, ok := mergeLines(lines("a b c d"), lines(c.ours), lines(c.theirs))
		if ok != (c.want != "") || ok && string(got) != string(lines(c.want)) {
			t.Errorf("%s: got %q, %t", name, got, ok)
		}
	}
}
