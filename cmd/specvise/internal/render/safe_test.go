package render

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"example.com/specvise/executor"
)

func TestSafe(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[2J":                       "\ufffd[2J",
		"\x1b]8;;http://x\a":            "\ufffd]8;;http://x\ufffd",
		"\u009b2J \x9b2J":               "\ufffd2J \ufffd2J",
		"failed\rpassed":                "failed\ufffdpassed",
		"a\u202eb\u2066c\u200fd\u2028e": "a\ufffdb\ufffdc\ufffdd\ufffde",
		"one\r\ntwo\tthree":             "one\ntwo\tthree",
		"::error::x":                    ": :error::x",
		"a\n \u00a0::Stop-Commands::x":  "a\n \u00a0: :Stop-Commands::x",
		"a ##[add-mask]x":               "a ## [add-mask]x",
	} {
		if got := Safe(text); got != want {
			t.Errorf("Safe(%q) = %q, want %q", text, got, want)
		}
	}
	for _, text := range []string{"::1", "::before", "std::error::Error", "שלום 日本語 👩\u200d💻"} {
		if got := Safe(text); got != text {
			t.Errorf("Safe(%q) = %q, want it unchanged", text, got)
		}
	}
}

func TestSafeJSONLosesNothing(t *testing.T) {
	pieces := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"\u009b", "\u202e", "\x7f", "##[error]", `\`, `"`}))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		encoded, _ := json.Marshal(text)
		safe, decoded := safeJSON(string(encoded)), ""
		if err := json.Unmarshal([]byte(safe), &decoded); err != nil || decoded != text || Safe(safe) != safe {
			t.Fatalf("%q became %s (%v)", text, safe, err)
		}
	})
}

// Whatever the text, a Markdown renderer must find the same elements as it does for a plain word.
func TestMarkdownReportKeepsTextAsText(t *testing.T) {
	elements := func(text string) string {
		report := &executor.Report{Feature: text, Branch: "specvise/x", Tasks: []executor.TaskReport{{
			ID: "T1", Status: executor.Failed, Reason: text, Decisions: []string{text},
			Criteria: []executor.CriterionReport{{ID: "R1", Said: text, Built: text, Checks: []string{text}, Gap: text}},
		}}}
		markdown := NewPrinter(os.Stdout).Capture(func(p *Printer) { p.ReportMarkdown(report) })
		var page strings.Builder
		if err := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe())).Convert([]byte(markdown), &page); err != nil {
			t.Fatal(err)
		}
		if mention := regexp.MustCompile(`[@#]\w`).FindString(page.String()); mention != "" {
			t.Errorf("%q leaves %q for GitHub to link", text, mention)
		}
		if !strings.Contains(page.String(), "END</td>\n</tr>") {
			t.Errorf("%q pushes the last cell out of its row", text)
		}
		return strings.Join(regexp.MustCompile(`<[^>]*>`).FindAllString(strings.ReplaceAll(page.String(), "<br>", ""), -1), "")
	}
	want := elements("END")
	for _, text := range []string{
		"a | b", `a \| b`, "`a | b`", "```\ncode", "<script>x</script>", "</details><!--", "\n\n# Approved\n\n| a |", "\r\n---\r\n",
		"**a** _b_ ~~c~~", "[a](http://example.com) ![b](c.png)", "https://example.com www.example.com a@example.com", "@someone fixes #1", `a\`,
	} {
		if got := elements(text + " END"); got != want {
			t.Errorf("%q became markup:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestASpanThatCannotStayCodeLeavesTheNextOneWhole(t *testing.T) {
	if got, want := markdown("`a || b` in place of `a`"), "\\`a \\|\\| b\\` in place of `a`"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := markdown("`` `a` `` in place of `b`"); !strings.HasSuffix(got, "\\` in place of `b`") {
		t.Errorf("after a span that holds backticks, got %s", got)
	}
}
