// Package record is specvise.record, the file beside a feature's lock that says what was built and how it was
// proved. It travels with the code, where trailers and the journal do not. It is a claim, which check tests.
package record

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/internal/file/versioned"
	"example.com/specvise/schemas"
)

const version = 1

// Record lists every task, done or not, so that each commit changes lines of its own and git can revert it.
type Record struct {
	Version int    `json:"version"`
	Tasks   []Task `json:"tasks"`
	Final
}

// Final is what is known of the finished branch as a whole. It holds until more work lands, or some is taken out.
type Final struct {
	// Rulings are the last review's, by keys that change with a criterion's text. One with no verdict was asked for in vain.
	Rulings map[string]result.Criterion `json:"rulings,omitempty"`
	// Remarks are the final quality review's. They are nil until it has been made.
	Remarks []string `json:"remarks,omitzero"`
	Holdout []Case   `json:"holdout,omitempty"`
}

// Case is one holdout check. Its command is not recorded, since agents can read this.
type Case struct {
	Covers []string `json:"covers"`
	Passed bool     `json:"passed"`
}

// Task is what is known of one task. What holds for a whole unit is with its first.
type Task struct {
	ID     string  `json:"id"`
	Landed *Landed `json:"landed"`
	Notes
}

// Landed is a task that is done, at the version that has this hash.
type Landed struct {
	Hash     string          `json:"hash"`
	Evidence result.Evidence `json:"evidence"`
	Attempts int             `json:"attempts,omitempty"`
	Result   *result.Result  `json:"result,omitempty"`
}

// Notes are what other machines must know of a task, whether or not it has landed.
type Notes struct {
	Spent    map[string]Spent `json:"spent,omitempty"`    // by the id of a journal
	Received []string         `json:"received,omitempty"` // the ids of the result files that were taken in
	Open     *Open            `json:"open,omitempty"`
}

// WithSpent returns the notes with what one journal has counted, if that is anything.
func (n Notes) WithSpent(journal string, s Spent) Notes {
	if s != (Spent{}) {
		n.Spent = maps.Collect(maps.All(n.Spent)) // a copy, and never nil
		n.Spent[journal] = s
	}
	return n
}

// Spent is what agents have used.
type Spent struct {
	Tokens int     `json:"tokens,omitempty"`
	Cost   float64 `json:"cost,omitempty"`
}

// Plus adds two.
func (s Spent) Plus(other Spent) Spent { return Spent{s.Tokens + other.Tokens, s.Cost + other.Cost} }

// Open is where a dispatched task stands that has not landed.
type Open struct {
	Hash      string   `json:"hash"`
	Refusals  int      `json:"refusals,omitempty"`
	Failed    bool     `json:"failed,omitempty"`
	Skipped   bool     `json:"skipped,omitempty"`
	Obstacle  string   `json:"obstacle,omitempty"`
	Questions []string `json:"questions,omitempty"`
	Findings  []string `json:"findings,omitempty"`
	Guidance  []string `json:"guidance,omitempty"`
	Work      string   `json:"work,omitempty"` // the commit to go on from
}

// Task returns the one with an id, which is blank if there is none.
func (r Record) Task(id string) Task {
	for _, t := range r.Tasks {
		if t.ID == id {
			return t
		}
	}
	return Task{ID: id}
}

// Bytes is the record as it is saved: two lines for each task, and one for each criterion.
func (r Record) Bytes() []byte {
	var b bytes.Buffer
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false) // commands are full of && and >
	fmt.Fprintf(&b, `{"version": %d, "tasks": [`, version)
	for i, t := range r.Tasks {
		if i > 0 {
			b.Truncate(b.Len() - 1)
			b.WriteByte(',')
		}
		_ = e.Encode(t) // strings and finite numbers always encode
	}
	b.WriteString("]\n")
	if end := b.Len(); e.Encode(r.Final) == nil && b.Len() > end+len("{}\n") {
		b.Bytes()[end] = ',' // its keys join those of the record
	} else {
		b.Truncate(end)
		b.WriteString("}\n")
	}
	// Inside a string every quote is escaped, so these match only keys.
	return []byte(strings.NewReplacer(`{"id":`, "\n"+`{"id":`, `"landed":`, "\n"+` "landed":`, `"witnesses":[{`, "\n"+` "witnesses":[{`).Replace(b.String()))
}

// Parse reads the content of the record at a path. Nil is a record of nothing.
func Parse(path string, data []byte) (r Record, _ error) {
	if data == nil {
		return r, nil
	}
	file, err := textfile.Decode(path, data)
	if err != nil {
		return r, err
	}
	data = []byte(file.Text)
	if err := versioned.Check(path, data, "version", version); err != nil {
		return r, err
	}
	if err = json.Unmarshal(data, &r); err == nil {
		err = schemas.Validate("record", data)
	}
	if err != nil {
		return r, fault.At(path, 0, "the record is damaged: "+err.Error(), "restore it from git; after a conflict, keep each task's `landed` from the side that has one").WithKind(fault.Waiting)
	}
	return r, nil
}
