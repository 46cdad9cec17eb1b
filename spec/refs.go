package spec

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/scan"
)

func (t *Task) addRefs(b bullet, value Place) {
	text := value.Visible()
	if saysNone(text) {
		return
	}
	all := startsWithWord(text, "all", "全部", "全要件", "全て", "すべて", "所有")
	switch b {
	case coversBullet:
		if whole := strings.ToLower(strings.Trim(text, " .`")); whole == "all" || whole == "all requirements" {
			t.CoversAll = true
		} else {
			t.Covers = append(t.Covers, listedRefs(value)...)
		}
	case needsBullet:
		t.Needs = append(t.Needs, listedRefs(value)...)
	case citesBullet:
		t.CoversAll = t.CoversAll || all
		_, _, _, listed := scan.LeadingID(text)
		t.Covers = append(t.Covers, mentionedRefs(value, true, !listed && !citesByNumber(text))...)
	default:
		rest, _ := cutWord(text, taskWords...)
		_, _, _, listed := scan.LeadingID(strings.TrimLeft(rest, "s "))
		t.Needs = append(t.Needs, mentionedRefs(beforeAside(value), true, !listed)...)
	}
}

func saysNone(text string) bool {
	bare := strings.Trim(text, " .-—_*`")
	return bare == "" || startsWithWord(text, "none", "nothing", "n/a", "なし", "无") && !strings.HasPrefix(bare[min(4, len(bare)):], "-")
}

// citesByNumber reports whether a value reads "Requirement 2" or "Requirements 1.1".
func citesByNumber(text string) bool {
	rest, ok := cutWord(text, requirementWords...)
	rest = strings.TrimLeft(rest, "s ")
	return ok && rest != "" && rest[0] >= '0' && rest[0] <= '9'
}

// beforeAside cuts a value at the bracket that starts a remark.
func beforeAside(value Place) Place {
	if i := strings.IndexAny(value.Visible(), "(（"); i > 0 {
		return value.Slice(0, i)
	}
	return value
}

// listedRefs reads our own comma-separated lists. An entry is an id, a range, or a name (in
// backticks if it holds a comma or bracket), and may be followed by a reason in brackets.
func listedRefs(value Place) []Ref {
	var refs []Ref
	text, start, depth := value.Visible(), 0, 0
	for i := 0; i <= len(text); i++ {
		switch {
		case i == len(text) || depth == 0 && (text[i] == ',' || text[i] == ';'):
			for start < i && scan.IsSpace(text[start]) {
				start++
			}
			refs = append(refs, entryRefs(value.Slice(start, i))...)
			start = i + 1
		case text[i] == '`':
			_, n := scan.CodeSpan(text[i:])
			i += n - 1
		case text[i] == '(':
			depth++
		case text[i] == ')':
			depth = max(depth-1, 0)
		}
	}
	return refs
}

func entryRefs(entry Place) []Ref {
	text := entry.Visible()
	if name, n := scan.CodeSpan(text); strings.HasPrefix(text, "`") && name != "" {
		var refs []Ref
		for span := range scan.CodeSpans(text[:n] + beforeAside(entry.Slice(n, len(text))).Visible()) {
			refs = append(refs, Ref{ID: span.Text, Place: entry.Slice(span.Start, span.End)})
		}
		return refs
	}
	entry = beforeAside(entry)
	name := strings.Trim(scan.Unwrap(entry.Visible()), "*_.")
	rest, _ := cutWord(name, append([]string{"and "}, taskWords...)...)
	if id, _, _, ok := scan.LeadingID(rest); ok && !strings.ContainsAny(rest, "#/") {
		// "3-retries-at-most" is a name made of words; "3-5" is a range.
		if tail := rest[id.End:]; len(tail) < 2 || tail[0] != '-' || tail[1] < 'a' {
			return mentionedRefs(entry, id.Prefix == "", false)
		}
	}
	if name == "" {
		return nil
	}
	return []Ref{{ID: name, Place: entry}}
}

func mentionedRefs(at Place, bareNumbers, informal bool) []Ref {
	return refsTo(scan.Mentions(at.Visible(), bareNumbers), at, informal)
}

func refsTo(mentions []scan.Mention, at Place, informal bool) (refs []Ref) {
	for _, m := range mentions {
		refs = append(refs, Ref{ID: m.Text, Place: at.Slice(m.Start, m.End), Informal: informal, through: m.Through})
	}
	return refs
}

// mentionedRequirements finds ids such as FR-003 and US1 in a task's own text.
func mentionedRequirements(at Place) []Ref {
	return mentionsOf(at, func(id scan.ID) bool { return kindOfID(id) != "" })
}

// citedCriteria reads BMAD's "(AC: 1, #3)" and "(AC #2-4)".
func citedCriteria(at Place) []Ref {
	text := at.Visible()
	start := max(strings.Index(text, "(AC"), strings.Index(text, "(CA")) // the second in Romance languages
	if start < 0 {
		return nil
	}
	list, _, _ := strings.Cut(text[start:], ")")
	if len(list) > len("(AC") && !strings.ContainsAny(list[len("(AC"):len("(AC")+1], "s:： #") {
		return nil
	}
	refs := mentionedRefs(at.Slice(start, start+len(list)), true, true)
	for i, ref := range refs {
		if prefixOf(ref.ID) == "" {
			refs[i].ID = "AC" + ref.ID
			if ref.through != "" {
				refs[i].through = "AC" + ref.through
			}
		}
	}
	return refs
}

// withoutSampleData cuts a task's text where it goes on to describe a fixture, whose ids are not
// the spec's. Ids in brackets at its end still cite.
func withoutSampleData(at Place) Place {
	text := at.Visible()
	for _, noun := range [...]string{"ixture", "ample spec", "ock spec", "ample data", "eed data"} {
		start := strings.Index(text, noun)
		if start < 0 {
			continue
		}
		if ids := mentionedRequirements(at.Slice(start, len(text))); len(ids) > 0 && !strings.ContainsAny(text[start:ids[0].Place.Start-at.Start], "([|") {
			return at.Slice(0, start)
		}
	}
	return at
}

func mentionsOf(at Place, wanted func(scan.ID) bool) []Ref {
	return refsTo(slices.DeleteFunc(scan.Mentions(at.Visible(), false), func(m scan.Mention) bool { return !wanted(m.ID) }), at, true)
}

// mentionedNeeds finds "(depends on T001, T002)" in a task's own text.
func mentionedNeeds(at Place) []Ref {
	text := at.Visible()
	for _, phrase := range [...]string{"epends", "locked by", "(after", "(requires"} {
		if start := strings.Index(text, phrase); start >= 0 {
			end := len(text)
			if n := strings.IndexAny(text[start:], ");"); n >= 0 {
				end = start + n
			}
			return mentionsOf(at.Slice(start, end), isTaskID)
		}
	}
	return nil
}
