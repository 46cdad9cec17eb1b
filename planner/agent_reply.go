package planner

import (
	"slices"
	"strings"

	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/text/sentence"
)

type planReply struct {
	Tasks     []plannedTask `json:"tasks"`
	Questions []string      `json:"questions,omitempty"`
	Guesses   guess.Aside   `json:"guesses,omitzero"`
}

type plannedTask struct {
	ID           string   `json:"id"`
	Title        string   `json:"title,omitempty"`
	Section      string   `json:"section,omitempty"`
	Covers       []string `json:"covers,omitempty"`
	Needs        []string `json:"needs,omitempty"`
	NeedsBecause string   `json:"needs_because,omitempty"`
	Files        []string `json:"files,omitempty"`
	Checks       []string `json:"checks,omitempty"`
	Kind         string   `json:"kind,omitempty"`
	Notes        []string `json:"notes,omitempty"`
}

// lines are the bullets that the agent gave, and why the task needs what it does.
func (p plannedTask) lines() []string {
	lines := Fields{Covers: p.Covers, Needs: p.Needs, Files: p.Files, Checks: p.Checks, Kind: p.Kind}.lines()
	reason := strings.NewReplacer("(", "", ")", "", "`", "").Replace(sentence.OneLine(p.NeedsBecause))
	if i := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "Needs:") }); i >= 0 && reason != "" {
		lines[i] += " (" + reason + ")"
	}
	return lines
}

// notes are marked, so that none can pass for a Check: or a task.
func (p plannedTask) notes() []string {
	return each.Of(p.Notes, func(note string) string { return "Note: " + sentence.Inert(note) })
}
