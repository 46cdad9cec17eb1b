package review

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

func verify(c *config.Config, f *spec.Feature, said reply) Result {
	result := Result{Dropped: []string{}}
	files := newSources(c, f)
	for _, claim := range said.Findings {
		finding, err := files.prove(claim)
		if err != nil {
			result.Dropped = append(result.Dropped, fmt.Sprintf("%q: %s", brevity(claim.Problem), sentence.OneLine(err.Error())))
			continue
		}
		if !slices.ContainsFunc(result.Findings, finding.repeats) {
			result.Findings = append(result.Findings, finding)
		}
	}
	return result
}

func (f Finding) repeats(other Finding) bool {
	return f.Kind == other.Kind && f.Place == other.Place && f.Problem == other.Problem
}

func brevity(text string) string { return sentence.Shorten(sentence.OneLine(text), 80) }

// span is a quotation in its file.
type span struct {
	file       *source
	start, end int
}

func (a span) isApartFrom(b span) bool {
	return a.file != b.file || a.end <= b.start || b.end <= a.start
}

func (s *sources) prove(c claim) (Finding, error) {
	problem := sentence.OneLine(c.Problem)
	if problem == "" {
		return Finding{}, errors.New("it names no problem")
	}
	var spans []span
	for _, q := range c.Quotes {
		file, err := s.open(q.Path)
		if err != nil {
			return Finding{}, err
		}
		found, err := file.find(q.Text)
		if err != nil {
			return Finding{}, err
		}
		spans = append(spans, found)
	}
	if len(spans) == 0 {
		return Finding{}, errors.New("it quotes nothing")
	}
	if c.Kind == contradiction && !slices.ContainsFunc(spans, func(a span) bool { return slices.ContainsFunc(spans, a.isApartFrom) }) {
		return Finding{}, errors.New("a contradiction needs quotations from two different places")
	}
	first := max(slices.IndexFunc(spans, func(at span) bool { return at.file.isFeatures }), 0)
	place, err := spans[first].place()
	if err != nil {
		return Finding{}, err
	}
	finding := Finding{Kind: c.Kind, Problem: problem, Place: place}
	finding.Question = cmp.Or(sentence.OneLine(c.Question), "How is this to be settled? "+problem)
	for _, at := range slices.Delete(spans, first, first+1) {
		line := 1 + strings.Count(at.file.text[:at.start], "\n")
		finding.Others = append(finding.Others, Citation{at.file.path, line, brevity(at.file.text[at.start:at.end])})
	}
	return finding, nil
}

// place reads a file from outside the feature as a document, only so that a finding can point into it.
func (a span) place() (_ spec.Place, err error) {
	if a.file.doc == nil {
		if a.file.doc, err = spec.Parse(a.file.shownAs, []byte(a.file.text)); err != nil {
			return spec.Place{}, err
		}
	}
	if a.file.doc.Text != a.file.text {
		return spec.Place{}, fmt.Errorf("%s cannot be read as text", a.file.path)
	}
	return a.file.doc.All().Slice(a.start, a.end), nil
}
