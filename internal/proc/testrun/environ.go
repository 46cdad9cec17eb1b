package testrun

import (
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/internal/each"
	"example.com/specvise/internal/text/suggest"
)

//go:embed hook.cjs
var nodeHook []byte

// exports is the shell that has runners name their tests, and run only those that are wanted. It goes through the environment,
// so that it works behind make, npm and their like.
func (r *Reading) exports(dir, reports string) string {
	var b strings.Builder
	add := func(variable, inherited string, words ...string) {
		if words = slices.DeleteFunc(words, func(word string) bool { return word == "" }); len(words) > 0 {
			fmt.Fprintf(&b, `export %s="%s"%s; `, variable, inherited, suggest.ShellWord(" "+strings.Join(words, " ")))
		}
	}
	mayCall := func(runners ...*runner) bool {
		return !r.isPlain || slices.ContainsFunc(r.command.calls, func(c call) bool { return slices.Contains(runners, c.runner) })
	}
	isHidden := !r.isPlain && !r.isPiped()
	if mayCall(&pytest) {
		add("PYTEST_ADDOPTS", "$PYTEST_ADDOPTS", when(isHidden, "-rfEp"), when(r.only.areWords(), "-k '"+strings.Join(r.only, " or ")+"'"))
	}
	// Only go test knows the flags by these names. The variable hides what `go env -w` stored, so that is asked for.
	if mayCall(&goTest) && holds(dir, "go.mod") {
		add("GOFLAGS", "$(go env GOFLAGS 2>/dev/null)", when(isHidden, "-test.v"), when(r.only.areWords(), "-test.run=^("+strings.Join(r.only, "|")+")$"))
	}
	hook := filepath.Join(reports, "hook.cjs")
	if mayCall(&jest, &vitest, &mocha) && !r.isPiped() && holds(dir, "package.json") && os.WriteFile(hook, nodeHook, 0o644) == nil {
		add("NODE_OPTIONS", "$NODE_OPTIONS", "--require", strconv.Quote(hook))
		fmt.Fprintf(&b, "export SPECVISE_IN_RUNNER= SPECVISE_ONLY=%s; ", suggest.ShellWord(r.only.pattern()))
	}
	return b.String()
}

func when(is bool, word string) string {
	if is {
		return word
	}
	return ""
}

// holds reports whether a folder has a file of some name, in it or one or two levels below.
func holds(dir, name string) bool {
	return slices.ContainsFunc([]string{"", "*/", "*/*/"}, func(levels string) bool {
		found, _ := fs.Glob(os.DirFS(dir), levels+name)
		return len(found) > 0
	})
}

// selection is the titles of the tests to run. Without any, all run. A runner may run more than it is asked to.
type selection []string

func selectionOf(names []string) (titles selection) {
	const most = 200 // a variable has a limit too
	if titles = unique(each.Of(names, Title)); len(titles) > most {
		return nil
	}
	return titles
}

var identifier = pattern(`^[A-Za-z_]\w*$`)

func (s selection) areWords() bool {
	return len(s) > 0 && !slices.ContainsFunc(s, func(title string) bool { return !identifier().MatchString(title) })
}

func (s selection) pattern() string { return strings.Join(each.Of(s, regexp.QuoteMeta), "|") }
