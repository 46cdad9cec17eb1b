package notes

import (
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	for _, c := range []struct{ name, text, title, rows string }{
		{"a lower heading is no title", "## Background\nIt is slow.\n\n## Goals\n- halve the time", "", "intent: It is slow.|requirement: halve the time"},
		{"a short first line is", "Dark mode\n\n- follow the system", "Dark mode", "title: Dark mode|requirement: follow the system"},
		{"a wrapped sentence", "Support staff keep asking for a way to see who changed an order, and\nwhen. It must be kept for a year.", "",
			"intent: Support staff keep asking for a way to see who changed an order, and when.|intent: It must be kept for a year."},
		{"a list under an order", "Add a --dry flag:\n- prints the plan\n- no writes", "", "requirement: Add a --dry flag|criterion: prints the plan|criterion: no writes"},
		{"a list under a label", "Not doing:\n- themes\n\nQuestions\n- which font", "", "out-of-scope: themes|open: which font"},
		{"a list under a heading", "# A\n## Storage\n- one file", "A", "title: A|heading: Storage|requirement: one file"},
		{"a line after a list", "- sort by name\nTest: npm test", "", "requirement: sort by name|check: npm test"},
		{"commands", "- sort\n  - `bin/check sort`\n\n```sh\npytest -k sort\n```\n\ngo test must pass, too", "",
			"requirement: sort|check: bin/check sort|check: pytest -k sort|note: go test must pass, too"},
		{"a label decides, and words do not", "- never change the output\n\nProtect: vendor/ and go.mod", "", "requirement: never change the output|protect: vendor/ and go.mod"},
		{"a chat", "[10:02] ana: exports time out\n[10:03] bo: +1\n[10:03] bo: we should stream them", "", "intent: exports time out|note: +1|note: we should stream them"},
		{"the only heading is the title", "## sync job\n- out: one row a day\n- ? which zone", "sync job", "title: sync job|requirement: out: one row a day|open: which zone"},
		{"one thought a line", "It is slow.\n\nthe cause is that every single row is loaded again and again from the disk\nnot rewriting the loader here", "",
			"intent: It is slow.|requirement: the cause is that every single row is loaded again and again from the disk|requirement: not rewriting the loader here"},
		{"checks in a sentence", "- sort\n\nVerify with `make unit` and `make lint`.\nnpm test covers the rest", "", "requirement: sort|note: Verify with `make unit` and `make lint`.|note: npm test covers the rest"},
		{"an interface", "- sort\n\n```go\nfunc Sort()\n```", "", "requirement: sort|requirement: func Sort()"},
		{"a trace", "- fix it\n\n```\npanic: nil\nmain.go:3\n```", "", "requirement: fix it|note: ``` panic: nil main.go:3 ```"},
	} {
		n, err := Read("notes.md", c.text)
		if err != nil {
			t.Fatal(err)
		}
		var rows []string
		for _, row := range n.Rows() {
			rows = append(rows, row.String())
		}
		if got := strings.Join(rows, "|"); got != c.rows || n.Title != c.title {
			t.Errorf("%s: title %q, rows %s", c.name, n.Title, got)
		}
	}
}
