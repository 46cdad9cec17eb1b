package gate

import (
	"path"
	"slices"
	"strings"

	"example.com/specvise/internal/each"
)

// declared lists the tests that a text declares.
func declared(text string) []string {
	return each.Of(patterns().declaration.FindAllStringSubmatch(text, -1), func(m []string) string { return strings.Join(m[1:], "") })
}

// bodies has each test's text up to the next test, without its spacing.
func bodies(text string) map[string]string {
	found, end := map[string]string{}, len(text)
	for _, start := range slices.Backward(patterns().declaration.FindAllStringIndex(text, -1)) {
		for _, name := range declared(text[start[0]:start[1]]) {
			found[name] = strings.Join(strings.Fields(text[start[0]:end]), " ")
		}
		end = start[0]
	}
	return found
}

// splitInline parts a source file from the tests inside it, such as Rust's test modules.
func splitInline(text string) (code, tests string) {
	for {
		at := patterns().testItem.FindStringIndex(text)
		if at == nil {
			return code + text, tests
		}
		end := itemEnd(text, at[1])
		code, tests, text = code+text[:at[0]], tests+text[at[0]:end]+"\n", text[end:]
	}
}

// itemEnd is past the braces or the semicolon that end the item at an offset.
func itemEnd(text string, i int) int {
	for depth := 0; i < len(text); i++ {
		switch text[i] {
		case '"', '\'', '/', 'r':
			i += max(len(patterns().literal.FindString(text[i:min(i+4096, len(text))]))-1, 0)
		case '{':
			depth++
		case '}':
			depth--
			if depth <= 0 {
				return i + 1
			}
		case ';':
			if depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

// doctests lists the runs of examples in a file's documentation, without their spacing.
func doctests(f, text string) []string {
	var runs []string
	inside := false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		opens, closes := strings.HasPrefix(line, ">>>"), line == "" || strings.HasPrefix(line, `"""`) || strings.HasPrefix(line, "'''")
		if path.Ext(f) == ".rs" {
			isFence := strings.HasPrefix(strings.TrimLeft(line, "/! "), "```") && strings.HasPrefix(line, "//")
			opens, closes = isFence && !inside, isFence && inside
		}
		switch {
		case inside && closes:
			inside = false
		case inside:
			runs[len(runs)-1] += line + "\n"
		case opens:
			runs, inside = append(runs, line+"\n"), true
		}
	}
	return runs
}

// keepsDoctests reports whether each of a file's examples is still there, with at most more of them after it.
func (f file) keepsDoctests() bool {
	now := doctests(f.path, f.new)
	return !slices.ContainsFunc(doctests(f.path, f.old), func(old string) bool {
		return !slices.ContainsFunc(now, func(run string) bool { return strings.HasPrefix(run, old) })
	})
}

// addsDoctests reports whether it has examples that nobody approved.
func (f file) addsDoctests() bool {
	return !slices.Equal(doctests(f.path, f.old), doctests(f.path, f.new))
}
