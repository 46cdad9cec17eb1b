package planner

import (
	"strings"

	"example.com/specvise/internal/agent/guess"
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

func (p plannedTask) needsLine() string {
	line := refLine("Needs", p.Needs)
	if reason := strings.NewReplacer("(", "", ")", "", "`", "").Replace(sentence.OneLine(p.NeedsBecause)); line != "" && reason != "" {
		line += " (" + reason + ")"
	}
	return line
}

// notes are marked, so that none can pass for a Check: or a task.
func (p plannedTask) notes() []string {
	var lines []string
	for _, note := range p.Notes {
		lines = append(lines, "Note: "+sentence.Inert(note))
	}
	return lines
}
