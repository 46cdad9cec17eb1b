// Package board is the screen that lists a repository's features and follows one of them. It only
// reads: what its keys do is handed to it as actions.
package board

import (
	"context"
	"os"
	"os/signal"
	"time"

	"github.com/charmbracelet/bubbles/textinput"
	"github.com/charmbracelet/bubbles/viewport"
	tea "github.com/charmbracelet/bubbletea"

	"example.com/specvise/cmd/specvise/internal/form"
	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/cmd/specvise/internal/workflow"
	"example.com/specvise/executor"
)

// Selection is what the cursor is on. What it is not on is zero.
type Selection struct {
	Path string
	workflow.Progress
	Task executor.TaskStatus
	// IsOpen says that the feature's tasks are shown, and not the list of features.
	IsOpen bool
	// Err is why the feature cannot be read.
	Err error
}

// Action is something that a key does.
type Action struct {
	Key, Name string
	Applies   func(Selection) bool
	// Ask is a prompt for the text that Do gets, and Confirm a question to say yes to first.
	Ask, Confirm string
	// Outside gives Do the whole terminal, for forms or an editor.
	Outside bool
	Do      func(ctx context.Context, s Selection, text string) (outcome string, err error)
}

// Runs are those that the board's actions have started, which end with it.
type Runs interface {
	InProgress() bool
	// Ended returns what is to be said of a run that has ended since the last call, or "".
	Ended() string
}

// Board is the screen's state. It outlives the actions that take over the terminal.
type Board struct {
	ctx     context.Context // Bubble Tea hands none to Update
	p       *render.Printer
	root    string
	actions []Action
	runs    Runs

	width, height int
	features      []feature
	listedAt      time.Time
	listErr       error
	cursor        int
	open          *openFeature // nil while the list is shown
	pane          viewport.Model

	asking  *request // awaits its text or a yes
	input   textinput.Model
	outside *request // to be done once the screen has closed
	notice  string
	news    string // becomes the notice with the next read, so that what it says is on the screen by then
	reads   int    // numbers the latest read, so that the answers of earlier ones are dropped
}

// request is an action with what was selected when its key was pressed.
type request struct {
	Action
	on   Selection
	text string
}

// Run shows the features under a folder until the person quits. An interrupt ends the screen, but
// during an action outside it ends only that action, so the context must outlast one.
func Run(ctx context.Context, in *os.File, p *render.Printer, root string, actions []Action, runs Runs) error {
	b := &Board{ctx: ctx, p: p, root: root, actions: actions, runs: runs, input: textinput.New()}
	for {
		shown, stop := signal.NotifyContext(ctx, os.Interrupt)
		err := form.Run(shown, b, in, p.File, tea.WithAltScreen())
		stop()
		if err != nil || b.outside == nil {
			return err
		}
		acting, stop := signal.NotifyContext(ctx, os.Interrupt)
		b.notice, b.outside = string(b.outside.do(acting)), nil
		stop()
	}
}

// outcome is what became of an action.
type outcome string

func (r request) do(ctx context.Context) outcome {
	said, err := r.Do(ctx, r.on, r.text)
	if err != nil {
		return outcome(err.Error())
	}
	return outcome(said)
}

// Init reads everything anew, since an action outside may have changed anything.
func (b *Board) Init() tea.Cmd { return b.readList() }

// Update takes a key, a new size or something that was read.
func (b *Board) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		b.width, b.height = msg.Width, msg.Height
	case tea.KeyMsg:
		for _, key := range form.Presses(msg) {
			cmd = tea.Batch(cmd, b.press(key))
		}
	case outcome:
		b.news, cmd = string(msg), b.read()
	default:
		cmd = b.take(msg)
	}
	b.fillPane()
	return b, cmd
}

func (b *Board) selection() (s Selection) {
	if b.cursor < len(b.features) {
		f := b.features[b.cursor]
		s.Path, s.Progress, s.Err = f.path, f.progress, f.err
	}
	if b.open != nil {
		s.IsOpen, s.Task = true, b.open.selected()
	}
	return s
}
