package rules

import (
	"cmp"
	"fmt"
	"sync"

	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/plan/tasksize"
	"example.com/specvise/rules/internal/footprint"
	"example.com/specvise/spec"
)

// Settings adapt the rules to a team. The zero value gives the defaults.
type Settings struct {
	// Packs add to the built-in words.
	Packs []Pack
	// MostCriteria and MostFiles bound one task, by granularity. The key "" is for a list that names none.
	MostCriteria, MostFiles map[string]int
	// Window is the implementing model's context size in tokens.
	Window int
	// Repository is where the features are. Without it, no plan is compared with the code.
	Repository Repository
}

// Checker runs the rules. It is safe for concurrent use.
type Checker struct {
	settings Settings
	words    func() *lexicon
	files    func() *fileIndex
}

// NewChecker compiles the word lists. It fails on a pack with a malformed pattern.
func NewChecker(s Settings) (*Checker, error) {
	s.Window = cmp.Or(s.Window, int(budget.WindowOf(nil)))
	c := &Checker{settings: s, words: builtInLexicon, files: sync.OnceValue(func() *fileIndex { return newFileIndex(s.Repository) })}
	if len(s.Packs) == 0 {
		go builtInLexicon() // while the caller finds and reads its files
		return c, nil
	}
	words, err := newLexicon(s.Packs)
	c.words = func() *lexicon { return words }
	return c, err
}

// Check runs every rule on a feature, and scores it.
func (c *Checker) Check(f *spec.Feature) ([]Finding, Score) {
	p := &pass{Feature: f, settings: c.settings, graph: f.Graph(), prose: c.words().read(f), files: c.files}
	p.plan = footprint.New(f, p.graph.Order)
	for _, p.rule = range all() {
		if p.rule.run != nil {
			first := len(p.findings)
			p.reported = 0
			p.rule.run(p)
			if p.rule.folds && p.Dialect != spec.Native {
				fold(p.findings[first:])
			}
			if p.reported > mostFindings {
				p.findings[len(p.findings)-1].Message = fmt.Sprintf("%d more findings of this rule, from here on, are not listed", p.reported-mostFindings)
			}
		}
	}
	return p.findings, p.score()
}

// fold leaves one warning where there are many, and makes notes of the rest.
func fold(findings []Finding) {
	const few = 2
	var warnings []*Finding
	for i := range findings {
		if findings[i].Severity == Warning {
			warnings = append(warnings, &findings[i])
		}
	}
	if len(warnings) > few {
		warnings[0].Message += fmt.Sprintf(" (%d more like this are notes)", len(warnings)-1)
		for _, f := range warnings[1:] {
			f.Severity = Info
		}
	}
}

// pass is one feature on its way through the rules.
type pass struct {
	*spec.Feature
	settings Settings
	graph    *spec.Graph
	prose    *prose
	plan     *footprint.Plan
	files    func() *fileIndex // gives nil outside a repository
	rule     Rule
	findings []Finding
	reported int // by the current rule
}

// mostFindings bounds one rule in one feature. One more finding stands for all the rest.
const mostFindings = 5000

// reportf adds a finding, which the caller may refine until the next one.
func (p *pass) reportf(at spec.Place, format string, args ...any) *Finding {
	p.reported++
	if p.reported > mostFindings+1 {
		p.findings[len(p.findings)-1].Severity = p.rule.Severity // the rest may be graver than the first
		return &Finding{}
	}
	p.findings = append(p.findings, p.rule.At(at, fmt.Sprintf(format, args...)))
	return &p.findings[len(p.findings)-1]
}

// noteIfForeign makes a note of a finding about another tool's files, whose authors seldom act on it.
func noteIfForeign(f *Finding) { ifForeign(f, Info) }

// ifForeign gives a finding about another tool's files another severity.
func ifForeign(f *Finding, s Severity) {
	if f.Place.Doc != nil && f.Place.Doc.Dialect != spec.Native {
		f.Severity = s
	}
}

func (p *pass) limits(granularity string) tasksize.Limits {
	g := tasksize.Granularity(granularity)
	if !g.IsKnown() {
		g = tasksize.Medium
	}
	return g.Limits(tasksize.Limits{Criteria: p.settings.MostCriteria[granularity], Files: p.settings.MostFiles[granularity]})
}

// top is the place of a finding about a whole file.
func top(doc *spec.Document) spec.Place { return doc.All().Slice(0, 0) }
