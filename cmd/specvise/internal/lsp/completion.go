package lsp

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/specvise/spec"
)

// completion offers the ids that a task's Covers: or Needs: line does not have yet.
func (d *document) completion(p positionParams) []completionItem {
	x, cursor := indexOf(d.draft.Feature), d.cursor(p.Position)
	task := x.holder(cursor)
	kinds, typed := entryAt(cursor)
	if task == nil || task.kind != taskSymbol || len(kinds) == 0 {
		return nil
	}
	listed := map[*symbol]bool{task: true}
	for _, c := range x.citations {
		if c.by == task && touches(c.at, cursor.Lines()) && !touches(c.at, typed) {
			listed[c.of] = true
		}
	}
	var items []completionItem
	for i, s := range x.symbols {
		if !slices.Contains(kinds, s.kind) || listed[s] || s.isRepeat {
			continue
		}
		written := strings.TrimPrefix(spec.RefBullet("", []string{s.id}), ": ")
		item := completionItem{Label: s.id, Kind: referenceCompletion, Detail: s.text, SortText: fmt.Sprintf("%06d", i), FilterText: s.id}
		if strings.HasPrefix(typed.Source(), "`") {
			item.FilterText = spec.Backtick(s.id)
		}
		if d.Text[typed.Start-1] != ' ' {
			written = " " + written
		}
		item.TextEdit = textEdit{Range: spanOf(typed), NewText: &written}
		items = append(items, item)
	}
	return items
}

// entryAt returns what the list at the cursor may name, and the part of its last entry that has been typed.
func entryAt(cursor spec.Place) (kinds []symbolKind, typed spec.Place) {
	typed = cursor.Lines()
	typed.End = cursor.End
	line := typed.Visible()
	colon := strings.LastIndexByte(line, ':')
	words := strings.FieldsFunc(strings.ToLower(line[:max(colon, 0)]), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) == 0 {
		return nil, typed
	}
	switch words[len(words)-1] {
	case "covers", "requirements": // the second is Kiro's
		kinds = []symbolKind{requirementSymbol, criterionSymbol}
	case "needs":
		kinds = []symbolKind{taskSymbol}
	}
	entry := strings.TrimLeft(line[strings.LastIndexAny(line, ":,;")+1:], "*_ \t")
	return kinds, typed.Slice(len(line)-len(entry), len(line))
}
