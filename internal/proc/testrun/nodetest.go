package testrun

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
)

var nodeTest = runner{
	name: "node:test", program: []string{"node"}, needs: []string{"--test"},
	selectors: []string{"--test-name-pattern", "--test-only"},
	reader:    func(s *sheet) reader { return &nodeReader{sheet: s, n: map[string]int{}} },
}

// nodeReader reads the reporters tap and spec. It names a test by its own title, and a suite like a test.
type nodeReader struct {
	*sheet
	n        map[string]int // the summary so far
	previous string
	// inRecap says that the failures are being listed a second time.
	inRecap bool
}

var (
	nodeTAP     = pattern(`^ *(ok|not ok) \d+ - (.*?)( # (?:SKIP|TODO).*)?$`)
	nodeSpec    = pattern(`^ *(✔|✖|﹣|⚠) (.*?)(?: \([\d.]+ms\))( # .*)?$`)
	nodeSummary = pattern(`^(?:#|ℹ) (tests|pass|fail|cancelled|skipped|todo|duration_ms) (\d+)[\d.]*$`)
	nodeMissing = pattern(`^Could not find '[^']*'$|^npm (?:error|ERR!) Missing script: `)
	// Only an absolute path or the usual name of a test file: a test may well be called "app.js".
	nodeFile = pattern(`^(?:/.+|\S*[._/-](?:test|spec)|(?:\S*/)?tests?(?:[/-]\S+)?)\.[cm]?[jt]s$`)
)

func (r *nodeReader) read(line string) {
	result := match(nodeTAP, line)
	if result == nil {
		result = match(nodeSpec, line)
	}
	switch summary := match(nodeSummary, line); {
	case summary != nil:
		r.count(summary[1], number(summary[2]))
	case line == "✖ failing tests:":
		r.inRecap = true
	case result != nil && r.inRecap && strings.HasPrefix(r.previous, "test at "):
	case result != nil:
		// A suite named after its file ends like a file too, but right after its indented tests.
		isFile := line[0] != ' ' && nodeFile().MatchString(result[2]) && (filepath.IsAbs(result[2]) || !strings.HasPrefix(r.previous, " "))
		r.take(result[1], result[2], result[3] != "", isFile)
	case nodeMissing().MatchString(line):
		r.refused = true
	case isNodeLoadError(r.previous, line):
		r.unbuilt++
	}
	r.previous = line
}

func isNodeLoadError(previous, line string) bool {
	// Node points at the source when a file does not parse, which it does not when a test throws.
	if strings.HasPrefix(strings.TrimPrefix(line, "# "), "SyntaxError: ") && strings.HasSuffix(previous, "^") {
		return true
	}
	return strings.Contains(line, "Error") && (strings.Contains(line, "Cannot find module") || strings.Contains(line, "Cannot find package") ||
		strings.Contains(line, "does not provide an export named"))
}

// take notes one result. A file that reports no test is itself counted as one.
func (r *nodeReader) take(mark, name string, isSkipped, isFile bool) {
	hasPassed := mark == "ok" || mark == "✔"
	if isFile {
		name = strings.TrimPrefix(name, r.dir+string(filepath.Separator))
	}
	switch {
	case isSkipped || mark == "﹣":
		r.Skipped.name(name)
	case isFile && !hasPassed:
		r.n["fail"]--
		r.breaks(name)
	case isFile && (r.selects || r.declaresTests(name)):
		r.n["pass"]--
	case hasPassed:
		r.Passed.name(name)
	default:
		r.Failed.name(name)
	}
}

// declaresTests tells a file whose tests never reported from one of plain asserts.
func (r *nodeReader) declaresTests(file string) bool {
	path := filepath.Join(r.dir, file)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	source, _ := os.ReadFile(path)
	return bytes.Contains(source, []byte("node:test"))
}

func (r *nodeReader) count(word string, n int) {
	r.n[word] += n
	if word != "duration_ms" {
		return
	}
	r.summary(max(r.n["pass"], 0), max(r.n["fail"]+r.n["cancelled"], 0), r.n["skipped"]+r.n["todo"])
	r.n, r.inRecap = map[string]int{}, false
}
