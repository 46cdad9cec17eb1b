package rules

import (
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/internal/text/mention"
	"example.com/specvise/spec"
)

// That something is absent from another tool's files may only mean that it was not read. The rules
// warn of an absence where the functions here show the reading to be whole, and else give a note.

// mostUnknown bounds the unknown ids that are taken for slips. More of them belong to another document.
const mostUnknown = 2

// hasLostTasks reports whether some of the task list could not be read.
func (p *pass) hasLostTasks() bool {
	return slices.ContainsFunc(p.TaskList.Unread, func(u spec.Unread) bool { return u.Loss == spec.Lost })
}

// hasLostRequirements reports whether some requirements, or a whole file, could not be read.
func (p *pass) hasLostRequirements() bool {
	return slices.ContainsFunc(p.unread(spec.UnreadRequirement, spec.UnreadFile, spec.Unclosed), func(u spec.Unread) bool {
		return u.Loss == spec.Lost && u.Place.Doc.Part != spec.CompanionPart
	})
}

// noteDoubts makes notes of the current rule's findings, from the first on, that lack proof. The
// proof is costly, so past a limit it is taken to be lacking.
func (p *pass) noteDoubts(first int, isProven func(i int) bool) {
	for i := range p.findings[first:] {
		if i >= mostCandidates || !isProven(i) {
			noteIfForeign(&p.findings[first+i])
		}
	}
}

// opensBlock reports whether a block starts with an id, as its definition would in a form that was not read.
func (p *pass) opensBlock(id string) bool {
	for _, doc := range p.Docs {
		for i := range doc.Blocks {
			text := strings.TrimLeft(opening(doc.Blocks[i].Place, len(id)+8), "*_`[|~ ")
			if strings.HasPrefix(text, id) && hasWhole(text, id) && doc.Blocks[i].Role != spec.TaskRole {
				return true
			}
		}
	}
	return false
}

// isGap reports whether an id is missing from a series that was read: the one before it is there,
// and nothing suggests that it is defined in another form or another file.
func (p *pass) isGap(id string, at spec.Place) bool {
	series := strings.TrimRight(id, digits)
	n, err := strconv.Atoi(id[len(series):])
	if before, _ := p.Statement(series + strconv.Itoa(n-1)); err != nil || before == nil {
		return false
	}
	block := at.Doc.Blocks[min(at.Block(), len(at.Doc.Blocks)-1)].Place.Visible()
	return !strings.Contains(block, ".md") && !p.hasLostRequirements() && !p.opensBlock(id)
}

// citesSomethingRead reports whether any task cites a statement that was read, so that the spec is the one they mean.
func (p *pass) citesSomethingRead() bool {
	return slices.ContainsFunc(p.Tasks, func(t *spec.Task) bool { return len(p.Covered(t)) > 0 })
}

// mayBeCited reports whether a task that was not read, or a remark in the list, may account for a requirement.
func (p *pass) mayBeCited(req *spec.Requirement) bool {
	isNamed := req.ID[0] > '9' && p.TaskList != req.Place.Doc && hasWhole(p.TaskList.Text, req.ID)
	return isNamed || p.hasLostTasks()
}

// isUnderWay reports whether a task is ticked. From then on the design is a record, and the tasks are the plan.
func (p *pass) isUnderWay() bool {
	return slices.ContainsFunc(p.Tasks, func(t *spec.Task) bool { return t.Done })
}

// hasWhole finds a name that is not part of a longer one.
func hasWhole(text, name string) bool {
	for {
		before, after, found := strings.Cut(text, name)
		if !found {
			return false
		}
		if mention.Squash(before[max(len(before)-1, 0):]+after[:min(len(after), 1)]) == "" {
			return true
		}
		text = after
	}
}

// isWritten reports whether a file other than the task list has an id, in whatever form.
func (p *pass) isWritten(id string) bool {
	return p.opensBlock(id) || slices.ContainsFunc(p.Docs, func(doc *spec.Document) bool { return doc != p.TaskList && id[0] > '9' && hasWhole(doc.Text, id) })
}
