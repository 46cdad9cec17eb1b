package spec

import (
	"fmt"

	"example.com/specvise/internal/fault"
)

// maxTies bounds what a short task list can stand for. A range, a group, a requirement's criteria
// and a run of parallel tasks each multiply the pairs that planning and linting go through.
const maxTies = 500_000

// resolveWithinLimit resolves the references, unless the task list implies more than maxTies.
func (f *Feature) resolveWithinLimit() error {
	if f.TaskList == nil {
		return nil
	}
	if f.writtenTies() <= maxTies {
		f.resolve()
		if f.impliedTies() <= maxTies {
			return nil
		}
	}
	cause := fmt.Sprintf("its tasks have more than the limit of %d ties to criteria, protected paths and each other", maxTies)
	return fault.At(f.TaskList.Path, 0, cause, "narrow its ranges and groups, or split the feature")
}

// writtenTies counts the ids that the references name, without listing them.
func (f *Feature) writtenTies() (n int) {
	ids := func(refs []Ref) (n int) {
		for _, ref := range refs {
			n += ref.idRange().count
		}
		return n
	}
	for _, t := range f.Tasks {
		n += ids(t.Covers) + ids(t.Needs)
	}
	for _, l := range f.TaskList.links {
		n += ids(l.tasks) * (ids(l.covers) + ids(l.needs))
	}
	return n
}

// impliedTies counts what the resolved references stand for. It gives up past the limit.
func (f *Feature) impliedTies() (n int) {
	protected := len(f.Protected())
	for _, t := range f.Tasks {
		n += protected * len(t.Files)
		for ancestor := t; ancestor != nil && n <= maxTies; ancestor = ancestor.Parent {
			for _, ref := range ancestor.Covers {
				n++
				if s, req := f.Statement(ref.ID); req != nil && s == &req.Statement {
					n += len(req.Criteria)
				}
			}
		}
	}
	return n + f.Graph().ties
}
