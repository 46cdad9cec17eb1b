package planner

import (
	"regexp"
	"slices"
	"sync"

	"example.com/specvise/spec"
)

// buildOrder is the order in which a feature's requirements can be built.
type buildOrder struct {
	requirements []*spec.Requirement
	stage        map[*spec.Requirement]stage
	// uses are the requirements that make the names which a requirement uses.
	uses map[*spec.Requirement][]*spec.Requirement
}

// newBuildOrder sorts by stage, and within a stage keeps the spec's order, except that a name is made before it is used.
func newBuildOrder(f *spec.Feature) buildOrder {
	o := buildOrder{stage: map[*spec.Requirement]stage{}, uses: usedNames(f.Requirements)}
	for _, req := range f.Requirements {
		o.stage[req] = stageOf(req)
	}
	staged := slices.Clone(f.Requirements)
	slices.SortStableFunc(staged, func(a, b *spec.Requirement) int { return int(o.stage[a] - o.stage[b]) })
	placed := map[*spec.Requirement]bool{}
	var place func(req *spec.Requirement)
	place = func(req *spec.Requirement) {
		if placed[req] {
			return
		}
		placed[req] = true
		for _, maker := range o.uses[req] {
			if o.stage[maker] == o.stage[req] {
				place(maker)
			}
		}
		o.requirements = append(o.requirements, req)
	}
	for _, req := range staged {
		place(req)
	}
	return o
}

type nameForms struct{ used, made *regexp.Regexp }

var names = sync.OnceValue(func() nameForms {
	// Only what cannot be an ordinary word: code in backticks, a flag, snake_case or CamelCase.
	const name = "`([^`]+)`|(--[a-z][\\w-]+|\\b[a-zA-Z]\\w*_\\w+|\\b[A-Z]?[a-z]+[A-Z][a-z]\\w*)"
	return nameForms{used: regexp.MustCompile(name), made: regexp.MustCompile(`^` + makes + `(?:[a-z]+ )?(?:` + name + `)`)}
})

// namesIn lists the code names of a text.
func namesIn(text string) []string {
	var found []string
	for _, m := range names().used.FindAllStringSubmatch(text, -1) {
		found = append(found, m[1]+m[2])
	}
	return found
}

func usedNames(reqs []*spec.Requirement) map[*spec.Requirement][]*spec.Requirement {
	makers := map[string]*spec.Requirement{}
	for _, req := range reqs {
		if m := names().made.FindStringSubmatch(req.Text); m != nil && makers[m[1]+m[2]] == nil {
			makers[m[1]+m[2]] = req
		}
	}
	if len(makers) == 0 {
		return nil
	}
	uses := map[*spec.Requirement][]*spec.Requirement{}
	for _, req := range reqs {
		for _, name := range namesIn(req.Whole.Visible()) {
			if maker := makers[name]; maker != nil && maker != req {
				uses[req] = append(uses[req], maker)
			}
		}
	}
	return uses
}
