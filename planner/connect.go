package planner

import (
	"slices"
	"strings"

	"example.com/specvise/spec"
)

// connector gives each task the earlier tasks that it needs. It only ever looks back, so there can be no cycle.
type connector struct {
	feature  *spec.Feature
	uses     map[*spec.Requirement][]*spec.Requirement
	hardened map[*spec.Requirement][]*spec.Requirement

	last       map[*spec.Requirement]*task
	byFile     map[string]*task
	foundation *task   // the last groundwork, or else the entry point that came after it
	built      []*task // groundwork and behaviour
	loose      []*task // tasks that no confirming task has waited for yet
}

func (c *cutter) connector() *connector {
	return &connector{feature: c.feature, uses: c.order.uses, hardened: c.hardened, last: map[*spec.Requirement]*task{}, byFile: map[string]*task{}}
}

// mostHardened is how many tasks a lens answer waits for, when it does not say which it hardens.
const mostHardened = 50

func (c *connector) link(t *task) {
	for _, p := range t.parts {
		for _, req := range slices.Concat([]*spec.Requirement{p.req}, citedIn(c.feature, p.criterion.Text), c.uses[p.req], c.hardened[p.req]) {
			t.need(c.last[req])
		}
		if t.stage == hardening && len(c.hardened[p.req]) == 0 {
			t.need(c.built[max(len(c.built)-mostHardened, 0):]...)
		}
	}
	for _, file := range t.files {
		t.need(c.byFile[file])
	}
	switch {
	case t.stage <= behaviour:
		t.need(c.foundation)
	case t.stage > hardening:
		// These confirm what the others built, so they come after all of it.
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
	if len(t.parts) == 0 || t.stage > behaviour {
		return
	}
	c.built = append(c.built, t)
	if t.stage.isGroundwork() || isEntryPoint(t.lead()) {
		c.foundation = t
	}
}
