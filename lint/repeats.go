package lint

import (
	"strings"

	"example.com/specvise/rules"
)

// noteRepeats keeps one warning for each vague phrase in a feature, and makes notes of the rest.
// It sees only what is reported, so a use that is excused, finished or in the baseline hides no other.
func (r *Report) noteRepeats(features []*job) {
	featureOf := map[string]int{}
	for i, feature := range features {
		for _, path := range feature.report.Files {
			featureOf[path] = i
		}
	}
	type complaint struct {
		feature int
		message string
	}
	said := map[complaint]bool{}
	for i := range r.Findings {
		f := &r.Findings[i]
		if f.Severity != rules.Warning || !strings.HasPrefix(f.Rule, "vague/") {
			continue
		}
		key := complaint{featureOf[f.Path], strings.ToLower(f.Message)}
		if said[key] {
			f.Severity = rules.Info
		}
		said[key] = true
	}
}
