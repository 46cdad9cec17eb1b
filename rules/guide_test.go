package rules_test

import (
	"strings"
	"testing"

	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

func TestMoodsInAGuide(t *testing.T) {
	for text, hint := range map[string]string{
		"- Keep it simple.":                         "left out",
		"Write good tests.":                         "must have a test",
		"- Handle errors gracefully":                "on a failure",
		"- **Follow best practices**":               "the linter",
		"Use your judgement. Be pragmatic.":         "case that you have in mind",
		"- Keep functions under 40 lines.":          "",
		"- Keep it simple: add no dependency.":      "",
		"- Keep it simple. Add no config file.":     "",
		"- Follow the best practices in `STYLE.md`": "",
		"- Write clean code\n  - No global state":   "",
		"- Cache thumbnails for fast scrolling.":    "",
		"- Safety, speed, or schema complexity":     "",
		"- Use SSH if the VPN is unavailable":       "",
		"## Best practices":                         "",
	} {
		doc, err := spec.Parse("AGENTS.md", []byte(text+"\n"))
		if err != nil {
			t.Fatal(err)
		}
		found := rules.CheckGuide(doc)
		if (len(found) > 0) != (hint != "") || hint != "" && (!strings.Contains(found[0].Hint, hint) || found[0].Severity != rules.Warning) {
			t.Errorf("%q: want a hint with %q, got %+v", text, hint, found)
		}
	}
}
