package spec

import (
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/spec/internal/markdown"
)

// Dialect names the tool whose format a file follows.
type Dialect string

// The dialects.
const (
	Native      Dialect = "specvise"
	SpecKit     Dialect = "speckit"
	OpenSpec    Dialect = "openspec"
	Kiro        Dialect = "kiro"
	Superpowers Dialect = "superpowers"
	FreeForm    Dialect = "freeform"
)

// Part is what a file is to its feature.
type Part string

// The parts. One file can be both spec and task list; it is then a SpecPart that has tasks.
const (
	SpecPart      Part = "spec"
	TasksPart     Part = "tasks"
	CompanionPart Part = "companion"
)

// Lens is one of the four questions that every spec must answer.
type Lens string

// The lenses.
const (
	Concurrency Lens = "concurrency"
	Failure     Lens = "failure"
	Errors      Lens = "errors"
	Rollback    Lens = "rollback"
)

// Lenses returns the four lenses in the order in which they are asked.
func Lenses() []Lens { return []Lens{Concurrency, Failure, Errors, Rollback} }

// Heading is the title of the lens's section.
func (l Lens) Heading() string { return lensHeadings[l] }

var lensHeadings = map[Lens]string{Concurrency: "Concurrency", Failure: "Failure modes", Errors: "Error handling", Rollback: "Rollback"}

// Document is one Markdown file.
type Document struct {
	Path    string
	Dialect Dialect
	Part    Part
	// Text is the file as UTF-8 with "\n" line ends. Every Place points into it.
	Text string

	Title        string
	Intent       Place
	Requirements []*Requirement
	Passages     []*Requirement
	Constraints  []*Statement
	Lenses       []*LensSection
	OutOfScope   []Place
	Tasks        []*Task

	Blocks   []Block
	Comments []Place
	Unread   []Unread
	// DependsOn names the plans that are to be built before this one, as GSD's front matter does.
	DependsOn []string

	phases        map[string][]Place // a task list's own text, by phase; under "" that about all of them
	granularity   string
	freeStories   func() map[string]bool
	defects       []*Statement // what a bugfix spec says is wrong today
	tasksAreData  bool         // YAML, XML or a table, in which a task has no bullets
	looksLikePlan bool
	isReadAnew    bool // see Feature.IsReadAnew
	file          *textfile.File
	view          string // see Place.Visible
	marks         func() []mark
	images        []markdown.Range
	statuses      []*taskStatus
	sections      []section
	links         []link
}

// Statement is a sentence that binds the work: a requirement, a criterion or a constraint.
type Statement struct {
	// ID is unique in the feature. Where the file gives none, it is made from the first words.
	// A repeated id gets a suffix such as "#2", and Repeats then points at the first.
	ID      string
	Repeats Place
	Text    string // on one line, markup kept
	Place   Place  // of its own words
	Whole   Place  // with everything under it
	Done    bool   // its box is ticked
	Bullets
}

// Bullets are the labelled lines that work under a statement or task in every dialect.
type Bullets struct {
	Checks  []Command // red before the work and green after
	Keeps   []Command // green before and after
	Files   []string
	Protect []string
	Unlock  []string
}

// Command is a shell command from a Check: or Keep: bullet.
type Command struct {
	Text  string
	Place Place
}

// RequirementKind tells a dialect's requirements from the other things that tasks can cover.
type RequirementKind string

// The kinds of requirement.
const (
	Required RequirementKind = "requirement"
	Story    RequirementKind = "story"   // a user story beside the requirements, with its scenarios
	Outcome  RequirementKind = "outcome" // a criterion that belongs to no requirement, such as SC-001
	Passage  RequirementKind = "passage" // text that says what to build, and that no requirement holds
)

// Requirement is something that the feature must do.
type Requirement struct {
	Statement
	Kind    RequirementKind
	Title   string // where the requirement is a heading
	Section string // the heading that it stands under
	Lens    Lens   // empty unless it answers one
	// IsExample is set on the answer to a guess, which stands under "Decided by example".
	IsExample bool
	// InPassage is set on a sentence that stands in a section of prose, which is a passage as a whole.
	InPassage bool
	// IsSentence is set on one that stands in running text, and that the author did not list as a requirement.
	IsSentence bool
	Change     string // in an OpenSpec delta: added, modified, removed or renamed
	Criteria   []*Statement
}

// IsAnswer reports whether it answers a lens or a guess. Such a requirement refines the others, and says nothing of the form that they have.
func (r *Requirement) IsAnswer() bool { return r.Lens != "" || r.IsExample }

// Provable returns the requirement's criteria. One that has none is its own criterion.
func (r *Requirement) Provable() []*Statement {
	if len(r.Criteria) == 0 {
		return []*Statement{&r.Statement}
	}
	return r.Criteria
}

// LensSection is a section that answers a lens, or is meant to.
type LensSection struct {
	Lens          Lens
	Place         Place // of its heading
	Body          Place // empty when nothing stands under the heading
	NotApplicable Place // the line that waves the lens away, if there is one
	Reason        string
	Requirements  []*Requirement
	Unchanged     []*Statement // the constraints that answer it with what the code does already
}

// TaskKind says who does a task.
type TaskKind string

// The kinds of task.
const (
	CodeTask   TaskKind = "code"
	VerifyTask TaskKind = "verify" // only runs checks
	ManualTask TaskKind = "manual" // waits for a person
)

// Task is one entry of a task list.
type Task struct {
	ID      string // made unique as a Statement's is
	Repeats Place
	Title   string
	Place   Place // of its first line or paragraph
	Body    Place // with its bullets, without its subtasks
	Whole   Place
	Group   string // the phase that it belongs to
	Section string // the nearest heading

	Kind     TaskKind
	Done     bool
	Dropped  bool // [~], except where that means queued
	Optional bool
	Parallel bool

	Parent   *Task
	Children []*Task

	Covers    []Ref
	CoversAll bool
	Needs     []Ref // as written; Graph adds what file order implies
	Bullets

	// ManualSteps are its open steps, or its own text, that no agent can or may do.
	ManualSteps []ManualStep

	statuses []*taskStatus
	bullets  map[bullet][]Place // the whole lines of those that stand alone
	inferred bool
}

// IsInferred reports whether the task is in a form that no tool prescribes, such as an id with no
// box. Lint gives no errors in it.
func (t *Task) IsInferred() bool { return t.inferred }

// Ref is a mention of a requirement, criterion or task.
type Ref struct {
	ID    string // as its target spells it, when the target exists
	Place Place
	// Informal is set on an id found in prose, which may not be meant as a reference.
	Informal bool

	through string
}

// Role is what a block does in its document.
type Role uint8

// The roles.
const (
	Prose Role = iota
	Background
	IntentRole
	OutOfScopeRole
	RequirementRole
	CriterionRole
	ConstraintRole
	LensRole
	TaskRole
	BulletRole // Check:, Covers: and the like
)

// Form is the Markdown shape of a block.
type Form uint8

// The forms.
const (
	HeadingForm   = Form(markdown.Heading)
	ParagraphForm = Form(markdown.Paragraph)
	ItemForm      = Form(markdown.Item)
	RowForm       = Form(markdown.Row)
	CodeForm      = Form(markdown.Code)
)

// Block is one block of a document, in reading order.
type Block struct {
	Place   Place // without list marker, box or id
	Role    Role
	Form    Form
	Defines bool // it opens a statement or a task
	Quoted  bool
	Heading string // the nearest heading above it
	Parent  int    // index of the list item that holds it, or -1
	Next    int    // index of the first block that it does not hold
}

// UnreadKind says what an unread piece of text looked like.
type UnreadKind string

// The kinds of unread text.
const (
	UnreadBox         UnreadKind = "box"
	UnreadBullet      UnreadKind = "bullet"
	UnreadRequirement UnreadKind = "requirement"
	UnreadDependency  UnreadKind = "dependency"
	Unclosed          UnreadKind = "unclosed"
	UnreadFile        UnreadKind = "file"
)

// Loss says whether work goes undone because some text was not read.
type Loss uint8

// The degrees of loss.
const (
	Harmless Loss = iota // it is no work, or is done
	Doubtful             // it may be a list for people, such as a review checklist
	Lost
	Apart // it may bind, but stands apart from the work, which was read
)

// Unread is text that looked like structure but is not in the model.
type Unread struct {
	Kind   UnreadKind
	Place  Place
	Reason string
	Loss   Loss
}
