package planner

import (
	"slices"
	"strings"

	"example.com/specvise/spec"
)

// connector gives each task the earlier tasks that it needs. It only ever looks back, so there can be no cycle.
type connector struct {
	feature *spec.Feature
	last    map[*spec.Requirement]*task
	byFile  map[string]*task
	built   []*task // behaviour
	loose   []*task // tasks that no confirming task has waited for yet
}

func newConnector(f *spec.Feature) *connector {
	return &connector{feature: f, last: map[*spec.Requirement]*task{}, byFile: map[string]*task{}}
}

// mostHardened is how many tasks a lens answer waits for, when it does not say which it hardens.
const mostHardened = 50

func (c *connector) link(t *task) {
	for _, p := range t.parts {
		cited := slices.DeleteFunc(c.feature.Cited(p.criterion.Place), func(req *spec.Requirement) bool { return req == p.req })
		for _, req := range append(cited, p.req) {
			t.need(c.last[req])
		}
		switch {
		case p.req.IsAnswer() && len(cited) == 0:
			t.need(c.built[max(len(c.built)-mostHardened, 0):]...)
		case isProse(p.req): // nothing says which parts of prose are apart
			t.need(c.built[max(len(c.built)-1, 0):]...)
		}
	}
	for _, file := range t.files {
		t.need(c.byFile[file])
	}
	if t.stage > hardening { // these confirm what the others built, so they come after all of it
		t.need(c.loose...)
	}
	slices.SortFunc(t.needs, func(a, b *task) int { return compareIDs(a.id, b.id) })
}

func compareIDs(a, b string) int {
	if len(a) != len(b) {
		return len(a) - len(b)
	}
	return strings.Compare(a, b)
}

func (t *task) need(others ...*task) {
	seen := make(map[*task]bool, len(t.needs)+len(others))
	for _, needed := range t.needs {
		seen[needed] = true
	}
	for _, other := range others {
		if other != nil && other != t && !seen[other] {
			seen[other], t.needs = true, append(t.needs, other)
		}
	}
}

func (c *connector) remember(t *task) {
	for _, file := range t.files {
		c.byFile[file] = t
	}
	for _, p := range t.parts {
		c.last[p.req] = t
	}
	if t.stage > hardening {
		c.loose = nil
	}
	c.loose = append(c.loose, t)
	if len(t.parts) > 0 && t.stage == behaviour {
		c.built = append(c.built, t)
	}
}
