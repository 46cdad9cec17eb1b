package lint

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

const directive = "specvise-ignore"

// suppression is one rule named in one <!-- specvise-ignore RULE: reason --> comment.
type suppression struct {
	comment, scope spec.Place
	rule           string
	alone          bool // it is all that the comment names
	used           bool
}

func suppressionsOf(f *spec.Feature) (all []suppression, malformed []rules.Finding) {
	for _, doc := range f.Docs {
		for _, comment := range doc.Comments {
			read, problem := readSuppression(comment)
			all = append(all, read...)
			if problem != "" {
				malformed = append(malformed, about("spec/bad-ignore", comment, problem))
			}
		}
	}
	return all, malformed
}

// excuse drops the findings that comments excuse, and adds findings about the comments themselves.
// One for a review's rule is never unused: the reviewer is told of it, and keeps quiet.
func excuse(f *spec.Feature, found []rules.Finding, ofReview bool) []rules.Finding {
	all, malformed := suppressionsOf(f)
	all = slices.DeleteFunc(all, func(s suppression) bool { return isReviewRule(s.rule) != ofReview })
	found = slices.DeleteFunc(found, func(finding rules.Finding) bool {
		hidden := false
		for i := range all {
			if all[i].covers(finding) {
				all[i].used, hidden = true, true
			}
		}
		return hidden
	})
	if ofReview {
		return found
	}
	for _, s := range all {
		if !s.used {
			unused := about("spec/unused-ignore", s.comment, "nothing here is reported by "+s.rule)
			if s.alone {
				unused.Fix = []spec.Edit{{Place: withItsSpace(s.comment)}}
			}
			found = append(found, unused)
		}
	}
	return append(found, malformed...)
}

func about(id string, comment spec.Place, message string) rules.Finding {
	rule, _ := rules.Find(id)
	return rule.At(comment, message)
}

func readSuppression(comment spec.Place) (read []suppression, problem string) {
	text := strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(comment.Source(), "<!--"), "-->"))
	text, ok := strings.CutPrefix(text, directive)
	if !ok {
		return nil, ""
	}
	list, reason, _ := strings.Cut(text, ":")
	ids := slices.Compact(slices.Sorted(strings.FieldsSeq(strings.ReplaceAll(list, ",", " "))))
	if len(ids) == 0 {
		return nil, "this suppression names no rule"
	}
	for _, id := range ids {
		if !isRule(id) {
			return nil, "there is no rule " + id + ": " + suggest.Choice(id, ruleIDs())
		}
		if !rules.IsRetired(id) {
			read = append(read, suppression{comment: comment, scope: scopeOf(comment), rule: id, alone: len(ids) == 1})
		}
	}
	if strings.TrimSpace(reason) == "" {
		return nil, "this suppression gives no reason"
	}
	return read, ""
}

// scopeOf is the block that a comment stands in, or else the next one, with all that it holds.
func scopeOf(comment spec.Place) spec.Place {
	blocks := comment.Doc.Blocks
	i := comment.Lines().Block()
	if i == len(blocks) {
		return comment
	}
	return spec.Place{Doc: comment.Doc, Start: blocks[i].Place.Lines().Start, End: blocks[blocks[i].Next-1].Place.End + 1}
}

// covers lets a comment anywhere excuse a lens or a finding about the whole file, which have no line of their own.
func (s suppression) covers(f rules.Finding) bool {
	return names(s.rule, f.Rule) && (s.scope.Contains(f.Place) || strings.HasPrefix(f.Rule, "risk/") || f.Place.End == 0 && f.Place.Doc == s.comment.Doc)
}

// withItsSpace is a comment with the space before it, or with its line if it has one to itself.
func withItsSpace(comment spec.Place) spec.Place {
	text, line := comment.Doc.Text, comment.Lines()
	if strings.TrimSpace(line.Visible()) == "" && strings.TrimSpace(line.Source()) == comment.Source() {
		// A comment between two lines of text keeps them apart, and so must what is left of it.
		if line.Start < 2 || text[line.Start-2] == '\n' || line.End+1 >= len(text) || strings.ContainsRune("\n-*+#", rune(strings.TrimLeft(text[line.End+1:]+"\n", " ")[0])) {
			line.End = min(line.End+1, len(text))
		}
		return line
	}
	comment.Start = len(strings.TrimRight(text[:comment.Start], " \t"))
	return comment
}
