//go:build unix

package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"example.com/specvise/internal/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

func TestReplay(t *testing.T) {
	dir := t.TempDir()
	commit := func(subject, body, condition string) {
		testenv.Write(t, dir, "go.mod", "module twice\n\ngo 1.22\n",
			"twice.go", "package twice\n\nfunc Twice(n int) int { return "+body+" }\n",
			"twice_test.go", "package twice\n\nimport \"testing\"\n\nfunc TestTwice(t *testing.T) {\n\tif "+condition+" {\n\t\tt.Fail()\n\t}\n}\n")
		testenv.Sh(t, dir, "git init -q; git add .; git commit -qm '"+subject+"'")
	}
	commit("Start", "n * n", "Twice(2) != 4")
	commit("Double odd numbers too", "n + n", "Twice(2) != 4 || Twice(3) != 6")
	commit("Multiply", "2 * n", "Twice(2) != 4 || Twice(3) != 6 || Twice(0) != 0")
	commit("Break it", "3 * n", "Twice(2) != 4")

	var out strings.Builder
	err := replayAll(t.Context(), &out, options{repository: dir}, []string{"HEAD~3", "HEAD~2", "HEAD~1", "HEAD"})
	if err == nil {
		t.Error("a commit with no parent gave no error")
	}
	for _, want := range []string{
		`HEAD~3\terror\tnone\tunknown\t.*no commit HEAD~3 with a parent`,
		`HEAD~2\tdone\tself-tested\tfail\t`,
		`HEAD~1\tdone\tnone\tpass\t`,
		`HEAD\tfailed\tnone\tunknown\t.*must stay green`,
		`done: 2 of 4$`,
		`self-tested, of those whose tests pass on the old code: 0 of 1$`,
	} {
		if !regexp.MustCompile("(?m)^" + want).MatchString(out.String()) {
			t.Errorf("no line matches %s in:\n%s", want, &out)
		}
	}
}
