package lsp

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/fault"
	"example.com/specvise/rules"
)

func openFeature(t *testing.T) *editor {
	t.Helper()
	e := newFeature(t)
	e.open(specFile)
	e.open(tasksFile)
	return e
}

func TestHover(t *testing.T) {
	e := openFeature(t)
	rule, _ := rules.Find("vague/unmeasured")
	if got := request[*hover](e, "textDocument/hover", e.after(specFile, "quick")); got == nil || !strings.Contains(got.Contents.Value, rule.Why) {
		t.Errorf("on a finding, got %v", got)
	}
	want := markupContent{"plaintext", "R2.1: A file of 3 empty rows gives 0 lines."}
	if got := request[*hover](e, "textDocument/hover", e.after(tasksFile, "R2.")); got == nil || got.Contents != want {
		t.Errorf("on an id, got %v", got)
	}
	if got := request[*hover](e, "textDocument/hover", positionParams{e.document(specFile), position{999, 999}}); got != nil {
		t.Errorf("past the end, got %v", got)
	}
}

func TestFixes(t *testing.T) {
	e := openFeature(t)
	e.replace(specFile, "`go test ./export`", "go test -run 🚀 ./export")
	e.replace(specFile, "skip it.", "skip 🚀. <!-- specvise-ignore vague/unmeasured: old -->")
	broken := e.texts[specFile]
	e.apply(specFile, e.actions(specFile, "Check:")["Fix spec/stray-bullet"]...)
	e.apply(specFile, e.actions(specFile, "old")["Fix spec/unused-ignore"]...)
	want := strings.NewReplacer("test ./", "test -run 🚀 ./", "skip it", "skip 🚀").Replace(specText)
	if e.texts[specFile] != want {
		t.Errorf("one by one, got\n%s", e.texts[specFile])
	}
	e.replace(specFile, want, broken)
	all := e.actions(specFile, "# Export", "source.fixAll")
	e.apply(specFile, all["Fix all that specvise can"]...)
	if len(all) != 1 || e.texts[specFile] != want {
		t.Errorf("all at once, got %v and\n%s", all, e.texts[specFile])
	}
}

func TestAFixInTheTaskListClearsItsFinding(t *testing.T) {
	const rule = "spec/stray-bullet"
	e := openFeature(t)
	e.replace(tasksFile, "Needs: T1\n", "Needs: T1\n  - Check: go test ./rows\n")
	e.expect(tasksFile, rule, true)
	e.apply(tasksFile, e.actions(tasksFile, "Check:")["Fix "+rule]...)
	if got := ofRule(e.diagnostics(tasksFile), rule); len(got) > 0 || e.texts[tasksFile] != tasksText+"  - Check: `go test ./rows`\n" {
		t.Errorf("got %v and\n%s", got, e.texts[tasksFile])
	}
}

func TestIgnoreHoldsOnlyOnceItHasAReason(t *testing.T) {
	const blank = "<!-- specvise-ignore vague/unmeasured:  -->"
	for name, c := range map[string]struct{ text, want string }{
		"a line":                  {"finish quickly.", "finish quickly. " + blank},
		"code that crosses lines": {"finish quickly in `a\n  b`.", "finish quickly in `a\n  b`. " + blank},
	} {
		t.Run(name, func(t *testing.T) {
			e := openFeature(t)
			e.replace(specFile, "finish quickly.", c.text)
			e.apply(specFile, e.actions(specFile, "quickly")["Ignore vague/unmeasured here, with a reason"]...)
			e.find(specFile, c.want+"\n")
			if got := e.diagnostics(specFile); len(ofRule(got, "vague/unmeasured")) != 1 || len(ofRule(got, "spec/bad-ignore")) != 1 {
				t.Errorf("with no reason, got %v", got)
			}
			if titles := slices.Collect(maps.Keys(e.actions(specFile, blank))); slices.Contains(titles, "Ignore spec/bad-ignore here, with a reason") {
				t.Errorf("got %q, but that finding cannot be ignored", titles)
			}
			e.replace(specFile, ":  -->", ": the contract has the figure -->")
			if got := e.diagnostics(specFile); len(ofRule(got, "vague/unmeasured"))+len(ofRule(got, "spec/bad-ignore")) > 0 {
				t.Errorf("with a reason, got %v", got)
			}
		})
	}
}

func TestIgnoreOfAWholeFileFindingSparesTheFrontMatter(t *testing.T) {
	e := newEditor(t, specFile, strings.ReplaceAll(specText, "\n", "\r\n"))
	e.open(specFile)
	e.apply(specFile, e.actions(specFile, "---")["Ignore risk/rollback here, with a reason"]...)
	e.find(specFile, "0 lines.\r\n\r\n<!-- specvise-ignore risk/rollback:  -->\r\n")
}

func TestDefinitionAndReferences(t *testing.T) {
	e := openFeature(t)
	e.replace(specFile, "# Export\n", "# Export\nAn unsaved line.\n")
	e.replace(tasksFile, "Needs: T1\n", "Needs: T1\n- [ ] **T3** Ship it\n  - Needs: T1-T2\n  - Covers: R9\n")
	at := func(file, before, id string) location {
		end := e.find(file, before+id).End
		return location{uriOf(e.path(file)), span{position{end.Line, end.Character - len(id)}, end}}
	}
	for _, c := range []struct {
		method, file, cursor string
		want                 []location
	}{
		{"definition", tasksFile, "R1, R", []location{at(specFile, "**", "R2")}},
		{"definition", tasksFile, "R2.1", []location{at(specFile, "**", "R2.1")}},
		{"definition", tasksFile, "Needs: T1-", []location{at(tasksFile, "**", "T1"), at(tasksFile, "**", "T2")}},
		{"definition", tasksFile, "R9", nil},
		{"definition", tasksFile, "Write", nil},
		{"references", specFile, "**R1", []location{at(tasksFile, "", "R1")}},
		{"references", specFile, "**R2", []location{at(tasksFile, "", "R2"), at(tasksFile, "", "R2.1")}},
		{"references", tasksFile, "Needs: T1", []location{at(tasksFile, "Needs: ", "T1"), at(tasksFile, "", "T1-T2")}},
	} {
		if got := request[[]location](e, "textDocument/"+c.method, e.after(c.file, c.cursor)); !slices.Equal(got, c.want) {
			t.Errorf("%s after %q: got %v, want %v", c.method, c.cursor, got, c.want)
		}
	}
}

func TestCompletion(t *testing.T) {
	for typed, want := range map[string][]string{
		"Covers: ":      {"Covers: R1", "Covers: R2", "Covers: R2.1"},
		"Covers:":       {"Covers: R1", "Covers: R2", "Covers: R2.1"},
		"Covers: R1, R": {"Covers: R1, R2", "Covers: R1, R2.1"},
		"**Needs:** T":  {"**Needs:** T1", "**Needs:** T2"},
		"Files: ":       nil,
		"Covers":        nil,
	} {
		e := openFeature(t)
		e.replace(tasksFile, "Needs: T1\n", "Needs: T1\n- [ ] **T3** Ship it\n  - "+typed+"\n")
		var got []string
		for _, item := range request[[]completionItem](e, "textDocument/completion", e.after(tasksFile, "Ship it\n  - "+typed)) {
			text := contentChange{&item.TextEdit.Range, *item.TextEdit.NewText}.applyTo([]byte(e.texts[tasksFile]))
			_, line, _ := strings.Cut(string(text), "Ship it\n  - ")
			got = append(got, strings.TrimSpace(line))
		}
		if !slices.Equal(got, want) {
			t.Errorf("after %q, got %q, want %q", typed, got, want)
		}
	}
}

func TestOutline(t *testing.T) {
	e := openFeature(t)
	var names func([]documentSymbol) string
	names = func(symbols []documentSymbol) (text string) {
		for _, s := range symbols {
			text += fmt.Sprintf("(%s %d-%d%s)", s.Name, s.Range.Start.Line, s.Range.End.Line, names(s.Children))
		}
		return text
	}
	for file, want := range map[string]string{specFile: "(R1 5-6)(R2 7-8(R2.1 8-8))", tasksFile: "(T1 4-5)(T2 6-8)"} {
		if got := names(request[[]documentSymbol](e, "textDocument/documentSymbol", e.document(file))); got != want {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
}

func TestLifecycle(t *testing.T) {
	frame := func(messages ...string) (input string) {
		for _, m := range messages {
			m = `{"jsonrpc":"2.0",` + m + "}"
			input += fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(m), m)
		}
		return input
	}
	const initialize, shutdown, exit = `"id":1,"method":"initialize","params":{}`, `"id":2,"method":"shutdown"`, `"method":"exit"`
	const hover = `"id":3,"method":"textDocument/hover"`
	for name, c := range map[string]struct {
		input, reply string
		kind         fault.Kind
	}{
		"in order":       {frame(initialize, shutdown, exit), `"id":2,"result":null`, fault.None},
		"no shutdown":    {frame(initialize, exit), `"hoverProvider":true`, fault.Failed},
		"too early":      {frame(hover), `"code":-32002`, fault.None},
		"too late":       {frame(initialize, shutdown, hover), `"code":-32600`, fault.None},
		"unknown method": {frame(initialize, `"id":3,"method":"x"`), `"code":-32601`, fault.None},
		"no params":      {frame(initialize, hover), `"code":-32602`, fault.None},
		"wrong params":   {frame(initialize, hover+`,"params":{"position":"here"}`), `"code":-32602`, fault.None},
		"no protocol":    {"# A spec\r\n\r\n", "", fault.Invalid},
	} {
		var out bytes.Buffer
		err := Serve(t.Context(), strings.NewReader(c.input), &out, "test")
		if fault.KindOf(err) != c.kind || !strings.Contains(out.String(), c.reply) {
			t.Errorf("%s: got %v and %s", name, err, &out)
		}
	}
}

func TestChangesOutsideTheTextAreClamped(t *testing.T) {
	for want, at := range map[string]span{
		"aX\r\nb\rc": {position{0, 9}, position{0, 9}},
		"a\r\nb\rXc": {position{2, 0}, position{1, 0}},
		"a\r\nX":     {position{1, 0}, position{9, 9}},
		"Xa\r\nb\rc": {position{-1, -1}, position{0, 0}},
	} {
		if got := (contentChange{&at, "X"}).applyTo([]byte("a\r\nb\rc")); string(got) != want {
			t.Errorf("%v: got %q, want %q", at, got, want)
		}
	}
}
