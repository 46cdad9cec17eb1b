package planner

import "example.com/specvise/spec"

// stage orders the work: behaviour, the answers that refine it, and what confirms the whole.
type stage int

const (
	behaviour stage = iota
	hardening
	journeys
	outcomes
)

func stageOf(req *spec.Requirement) stage {
	switch {
	case req.Kind == spec.Story:
		return journeys
	case req.Kind == spec.Outcome && req.Change == "":
		return outcomes
	case req.IsAnswer():
		return hardening
	}
	return behaviour
}

func sectionOf(req *spec.Requirement) string {
	switch s := stageOf(req); {
	case s != behaviour:
		return map[stage]string{hardening: "Hardening", journeys: "User stories", outcomes: "Success criteria"}[s]
	case req.Section == "" || req.Section == req.Place.Doc.Title || isProse(req):
		return "Requirements"
	}
	return req.Section
}

// isProse reports whether a requirement is a passage, or a sentence of one.
func isProse(req *spec.Requirement) bool { return req.Kind == spec.Passage || req.InPassage }
