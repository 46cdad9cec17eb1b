// Package result is what is known of an attempt's work. The gate and the reviewers fill it in, and the journal stores it as it is.
package result

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/internal/agent/guess"
)

// Evidence is how far work was proved.
type Evidence string

// The levels of evidence, strongest first.
const (
	Independent Evidence = "independent"
	SelfTested  Evidence = "self-tested"
	NoEvidence  Evidence = "none"
)

// Weakest takes a level that it does not know for none.
func Weakest(a, b Evidence) Evidence {
	order := []Evidence{NoEvidence, SelfTested, Independent}
	return order[max(0, min(slices.Index(order, a), slices.Index(order, b)))]
}

// Result is what is known of one attempt's work.
type Result struct {
	Evidence    Evidence      `json:"evidence"`
	Criteria    []Criterion   `json:"criteria,omitempty"`
	Constraints []Criterion   `json:"constraints,omitempty"`
	Summary     string        `json:"summary,omitempty"`
	Decisions   []string      `json:"decisions,omitempty"`
	Guesses     []guess.Guess `json:"guesses,omitempty"`
	Extra       []string      `json:"extra,omitempty"` // changes that nobody asked for
	Files       []string      `json:"files,omitempty"`
	Warnings    []string      `json:"warnings,omitempty"`
	Witnesses   []Witness     `json:"witnesses,omitempty"`
	Changes     []Change      `json:"changes,omitempty"`
	Answers     []string      `json:"answers,omitempty"` // what a person has said to the task
	// Bounds is a hash of the constraints under which it was judged.
	Bounds string `json:"bounds,omitempty"`
	// Red is the baseline's, for a later task with which a shared criterion is due.
	Red map[string]string `json:"red,omitempty"`
	// IsConfined says that every attempt ran in the sandbox.
	IsConfined bool `json:"confined,omitempty"`
	// IsChore says that approved commands did all that the task asked, so there is nothing to review.
	IsChore bool `json:"chore,omitempty"`
}

// The verdicts that pass. Context is for a passage that asks for nothing, and takes it out of the counts.
const (
	Met     = "met"
	Context = "context"
)

// IsGap reports whether a reviewer found something lacking.
func (c Criterion) IsGap() bool { return c.Verdict != "" && c.Verdict != Met && c.Verdict != Context }

// Criterion is a reviewer's verdict on a criterion or a constraint, and the evidence for it.
type Criterion struct {
	ID        string   `json:"id"`
	Verdict   string   `json:"verdict,omitempty"`
	Built     string   `json:"built,omitempty"`
	Where     []string `json:"where,omitempty"`
	Gap       string   `json:"gap,omitempty"`
	Evidence  Evidence `json:"evidence,omitempty"`
	Checks    []string `json:"checks,omitempty"`
	Witnesses []string `json:"witnesses,omitempty"`
	Break     Break    `json:"break,omitempty"`
	// Tests and Edit are the reviewer's, until they have been tried.
	Tests []string `json:"tests,omitempty"`
	Edit  *Edit    `json:"edit,omitempty"`
}

// Edit is a break: the smallest change to the product that makes a criterion false.
type Edit struct {
	Path    string `json:"path"`
	Find    string `json:"find"`
	Replace string `json:"replace"`
}

// Break is what a criterion's tests made of an [Edit].
type Break string

// The fates of a break.
const (
	Caught   Break = "caught"
	Survived Break = "survived"
	Untried  Break = "untried"
)

// Change is a test that passed before some work, and that is gone or whose earlier version now fails.
type Change struct {
	Test    string `json:"test"`
	Command string `json:"command,omitempty"`
	IsLost  bool   `json:"lost,omitempty"`
	// Criterion is the one that a reviewer found to call for it, or [Refactored], or "".
	Criterion string `json:"criterion,omitempty"`
}

// Refactored is the ruling that other tests now assert all that a test did.
const Refactored = "refactored"

// Explained adds the reviewer's ruling to what happened.
func (c Change) Explained() string {
	if c.Criterion == Refactored {
		return c.String() + "; the reviewer found that other tests now assert the same"
	}
	return c.String() + "; " + cmp.Or(c.Criterion, "no criterion") + " was found to call for that"
}

func (c Change) String() string {
	if c.IsLost {
		return c.Test + " passed before, and is no longer seen to pass"
	}
	return c.Test + " was changed, and its earlier version fails on the new code"
}

// EvidenceOf is that of the weakest of some criteria.
func EvidenceOf(criteria []Criterion) Evidence {
	weakest := Independent
	for _, c := range criteria {
		if c.Verdict != Context {
			weakest = Weakest(weakest, c.Evidence)
		}
	}
	return weakest
}

// Find returns the criterion with an id, or one that has only the id.
func Find(criteria []Criterion, id string) Criterion {
	if i := slices.IndexFunc(criteria, func(c Criterion) bool { return c.ID == id }); i >= 0 {
		return criteria[i]
	}
	return Criterion{ID: id}
}

// Cites reports whether the reviewer cited a file.
func (c Criterion) Cites(file string) bool {
	return slices.ContainsFunc(c.Where, func(at string) bool {
		cited, _ := SplitCitation(at)
		return cited == file
	})
}

// Baseline is what a task's work is compared with. It is established once, and holds for every attempt.
type Baseline struct {
	// Red has the outcome of each check before the work, by command.
	Red    map[string]string `json:"red,omitempty"`
	Oracle *Tests            `json:"oracle,omitempty"`
}

// Tests are files in a commit that an oracle wrote.
type Tests struct {
	Commit  string        `json:"commit"`
	Files   []string      `json:"files"` // none, if it found nothing to test
	Claims  []Claim       `json:"claims,omitempty"`
	Guesses []guess.Guess `json:"guesses,omitempty"`
}

// SplitCitation reads "path:12", and also "path:12-20 a remark".
func SplitCitation(at string) (file string, line int) {
	for i := range len(at) - 1 {
		if rest := at[i+1:]; at[i] == ':' && rest[0] >= '0' && rest[0] <= '9' {
			line, _ = strconv.Atoi(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))])
			return strings.TrimPrefix(strings.Trim(at[:i], "` "), "./"), line
		}
	}
	return at, 0
}
