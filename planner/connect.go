package planner

import (
	"cmp"
	"slices"
	"strings"

	"example.com/specvise/spec"
)

// connector gives each task the earlier tasks that it needs. It only ever looks back, so there can be no cycle. It keeps their ids.
type connector struct {
	feature *spec.Feature
	last    map[*spec.Requirement]string
	byFile  map[string]string
	built   []string // behaviour
	loose   []string // tasks that no confirming task has waited for yet
}

func newConnector(f *spec.Feature) *connector {
	return &connector{feature: f, last: map[*spec.Requirement]string{}, byFile: map[string]string{}}
}

// mostHardened is how many tasks a lens answer waits for, when it does not say which it hardens.
const mostHardened = 50

func (c *connector) link(t *task) {
	for _, p := range t.parts {
		cited := slices.DeleteFunc(c.feature.Cited(p.criterion.Place), func(req *spec.Requirement) bool { return req == p.req })
		for _, req := range append(cited, p.req) {
			t.needs = append(t.needs, c.last[req])
		}
		switch {
		case p.req.IsAnswer() && len(cited) == 0:
			t.needs = append(t.needs, c.built[max(len(c.built)-mostHardened, 0):]...)
		case isProse(p.req): // nothing says which parts of prose are apart
			t.needs = append(t.needs, c.built[max(len(c.built)-1, 0):]...)
		}
	}
	for _, file := range t.files {
		t.needs = append(t.needs, c.byFile[file])
	}
	if t.stage > hardening { // these confirm what the others built, so they come after all of it
		t.needs = append(t.needs, c.loose...)
	}
	slices.SortFunc(t.needs, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	t.needs = slices.DeleteFunc(slices.Compact(t.needs), func(id string) bool { return id == "" })
}

func (c *connector) remember(t *task) {
	for _, file := range t.files {
		c.byFile[file] = t.id
	}
	for _, p := range t.parts {
		c.last[p.req] = t.id
	}
	if t.stage > hardening {
		c.loose = nil
	}
	c.loose = append(c.loose, t.id)
	if len(t.parts) > 0 && t.stage == behaviour {
		c.built = append(c.built, t.id)
	}
}
