package rules

import (
	"cmp"
	"fmt"

	"example.com/specvise/internal/budget"
	"example.com/specvise/internal/config"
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
}

// Checker runs the rules. It is safe for concurrent use.
type Checker struct {
	settings Settings
	words    *lexicon
}

// NewChecker compiles the word lists. It fails on a pack with a malformed pattern.
func NewChecker(s Settings) (*Checker, error) {
	s.Window = cmp.Or(s.Window, int(budget.WindowOf(nil)))
	compile := builtInLexicon
	if len(s.Packs) > 0 {
		compile = func() (*lexicon, error) { return newLexicon(s.Packs) }
	}
	words, err := compile()
	return &Checker{settings: s, words: words}, err
}

// Check runs every rule on a feature, and scores it.
func (c *Checker) Check(f *spec.Feature) ([]Finding, Score) {
	p := &pass{Feature: f, settings: c.settings, graph: f.Graph(), prose: c.words.read(f)}
	for _, p.rule = range all() {
		if p.rule.run != nil {
			p.reported = 0
			if p.rule.run(p); p.reported > mostFindings {
				p.findings[len(p.findings)-1].Message = fmt.Sprintf("%d more findings of this rule, from here on, are not listed", p.reported-mostFindings)
			}
		}
	}
	return p.findings, p.score()
}

// pass is one feature on its way through the rules.
type pass struct {
	*spec.Feature
	settings Settings
	graph    *spec.Graph
	prose    *prose
	rule     Rule
	findings []Finding
	reported int // by the current rule

	unsettled map[*spec.Document][]int // where vague words and open questions start
}

// mostFindings bounds one rule in one feature. One more finding stands for all the rest.
const mostFindings = 5000

// reportf adds a finding, which the caller may refine until the next one.
func (p *pass) reportf(at spec.Place, format string, args ...any) *Finding {
	if p.reported++; p.reported > mostFindings+1 {
		p.findings[len(p.findings)-1].Severity = p.rule.Severity // the rest may be graver than the first
		return &Finding{}
	}
	p.findings = append(p.findings, p.rule.At(at, fmt.Sprintf(format, args...)))
	return &p.findings[len(p.findings)-1]
}

func (p *pass) limits(granularity string) config.Limits {
	defaults := config.Default()
	g, _ := defaults.GranularityOf(granularity)
	return config.Limits{
		Criteria: cmp.Or(p.settings.MostCriteria[granularity], defaults.LimitsOf(cmp.Or(g, config.Medium)).Criteria),
		Files:    cmp.Or(p.settings.MostFiles[granularity], defaults.LimitsOf(cmp.Or(g, config.Medium)).Files),
	}
}

// top is the place of a finding about a whole file.
func top(doc *spec.Document) spec.Place { return doc.All().Slice(0, 0) }
