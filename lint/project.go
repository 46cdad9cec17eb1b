package lint

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/glob"
	"example.com/specvise/internal/file/yamlfile"
	"example.com/specvise/internal/plan/tasksize"
	"example.com/specvise/internal/repo/inventory"
	"example.com/specvise/internal/text/phrase"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// project is the rules as one repository's config sets them.
type project struct {
	*config.Config
	checker *rules.Checker
	known   baseline // once a Session has read it
}

func loadProject(dir string) (*project, error) {
	c, err := config.Load(dir)
	if err != nil {
		return nil, err
	}
	if err := checkRuleIDs(c); err != nil {
		return nil, err
	}
	settings := rules.Settings{Window: int(c.Window()), MostCriteria: map[string]int{}, MostFiles: map[string]int{}}
	if config.IsRepository(c.Root) {
		settings.Repository = inventory.New(c.Root)
	}
	for name, g := range map[string]tasksize.Granularity{"": c.Grouping(false), "fine": tasksize.Fine, "medium": tasksize.Medium, "coarse": tasksize.Coarse} {
		settings.MostCriteria[name], settings.MostFiles[name] = c.LimitsOf(g).Criteria, c.LimitsOf(g).Files
	}
	for _, path := range c.Lint.Packs {
		var pack rules.Pack
		if err := yamlfile.Read(c.Resolve(path), "pack", &pack); err != nil {
			return nil, err
		}
		settings.Packs = append(settings.Packs, pack)
	}
	if len(c.Lint.Words)+len(c.Lint.Glossary) > 0 {
		own := rules.PackGroup{Rule: "judgement", Hint: "your team lists this as vague: say what it means here", Phrases: phrase.Literals(c.Lint.Words)}
		settings.Packs = append(settings.Packs, rules.Pack{Groups: []rules.PackGroup{own}, Allow: phrase.Literals(c.Lint.Glossary)})
	}
	checker, err := rules.NewChecker(settings)
	if err != nil {
		return nil, fault.At(c.Path(), 0, "in one of its word packs: "+err.Error(), "correct the pattern")
	}
	return &project{Config: c, checker: checker}, nil
}

func checkRuleIDs(c *config.Config) error {
	named := slices.Collect(maps.Keys(c.Lint.Rules))
	for _, o := range c.Lint.Overrides {
		named = slices.AppendSeq(named, maps.Keys(o.Rules))
	}
	slices.Sort(named)
	for _, id := range named {
		if !isRule(id) {
			return fault.At(c.Path(), c.LineOf(id), fmt.Sprintf("there is no rule %q", id), suggest.Choice(id, ruleIDs()))
		}
	}
	return nil
}

// isRule accepts a rule's id, or a family as "vague/*".
func isRule(name string) bool {
	return rules.IsRetired(name) || slices.ContainsFunc(ruleIDs(), func(id string) bool { return names(name, id) })
}

func names(name, id string) bool {
	family, isFamily := strings.CutSuffix(name, "/*")
	return name == id || isFamily && strings.HasPrefix(id, family+"/")
}

func ruleIDs() []string {
	var ids []string
	for _, r := range rules.All() {
		ids = append(ids, r.ID)
	}
	return ids
}

// check runs the rules, and applies the suppressions and the config's severities. How the feature
// was picked decides how loud they are.
func (p *project) check(f *spec.Feature, picked pick) ([]rules.Finding, rules.Score) {
	if isGuide(f.Path) && len(f.Docs) == 1 {
		return p.withSeverities(excuse(f, rules.CheckGuide(f.Docs[0]), false)), rules.Score{}
	}
	found, score := p.checker.Check(f)
	found = excuse(f, found, false)
	isOver := picked != always && (slices.ContainsFunc(found, isAboutBuiltPlan) || saysClosed(f))
	for i, finding := range found {
		// Nobody has asked about another tool's file that a walk comes across. Only its structure blocks a commit, and little is said of a plan that is over.
		isUnasked := picked != always && finding.Place.Doc.Dialect != spec.Native && !isAboutStructure(finding)
		// A walk only guesses that a file in no dialect is a plan, and a guess fails no hook. Nor does a guess that some text is a task.
		t := taskAt(finding.Place)
		isGuess := picked == ifPlan && f.Dialect == spec.FreeForm || t != nil && t.IsInferred()
		if isUnasked && (isOver || finding.Rule == "spec/unread") {
			atMost(&found[i], rules.Info)
		} else if isUnasked || isGuess {
			atMost(&found[i], rules.Warning)
		}
	}
	return p.withSeverities(found), score
}

func isAboutStructure(f rules.Finding) bool {
	return slices.Contains([]string{"plan/cycle", "plan/unknown-ref", "plan/uncovered", "spec/duplicate-id", "spec/dangling-id", "spec/unclosed"}, f.Rule)
}

func isAboutBuiltPlan(f rules.Finding) bool {
	return f.Rule == "plan/already-built" && f.Place.End == 0
}

func atMost(f *rules.Finding, s rules.Severity) {
	if f.Severity.AtLeast(s) {
		f.Severity = s
	}
}

func (p *project) withSeverities(found []rules.Finding) []rules.Finding {
	for i := range found {
		setSeverity(&found[i], p.Lint.Rules)
		for _, o := range p.Lint.Overrides {
			if glob.Any(o.Paths, p.Relative(found[i].Path)) {
				setSeverity(&found[i], o.Rules)
			}
		}
	}
	return slices.DeleteFunc(found, func(f rules.Finding) bool { return f.Severity == rules.Off })
}

func setSeverity(f *rules.Finding, severities map[string]string) {
	family, _, _ := strings.Cut(f.Rule, "/")
	for _, name := range []string{family + "/*", f.Rule} {
		if severity, ok := severities[name]; ok {
			f.Severity, f.Minor = rules.Severity(severity), false
		}
	}
}
