package render

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"example.com/specvise/executor"
)

// Progress prints a run's events, and on a terminal keeps a live summary under them.
type Progress struct {
	p      *Printer
	isLive bool

	mu     sync.Mutex
	began  time.Time
	latest executor.Event
	tasks  []taskAtWork
	drawn  int // lines of the summary on the screen
	held   bool
	queued []executor.Event
	timer  *time.Timer
}

type taskAtWork struct {
	id              string
	step            executor.Step
	since           time.Time
	context, budget int
}

// NewProgress draws nothing before the first event. It must be stopped.
func (p *Printer) NewProgress(mayRedraw bool) *Progress {
	return &Progress{p: p, isLive: mayRedraw && p.IsTerminal()}
}

// Event may be called from any goroutine.
func (g *Progress) Event(e executor.Event) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.note(e)
	if g.held {
		if len(g.queued) < 1000 || e.Step != executor.StepOutput {
			g.queued = append(g.queued, e)
		}
		return
	}
	g.redraw(e)
}

// Hold keeps the screen still for a question, until release is called.
func (g *Progress) Hold() (release func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.held = true
	g.redraw()
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.held = false
		g.redraw(g.queued...)
		g.queued = nil
	}
}

// Stop takes the summary off the screen.
func (g *Progress) Stop() { g.Hold() }

func (g *Progress) note(e executor.Event) {
	g.latest = e
	if g.began.IsZero() {
		g.began = time.Now()
	}
	i := slices.IndexFunc(g.tasks, func(t taskAtWork) bool { return t.id == e.Task })
	switch e.Step {
	case executor.StepLanded, executor.StepFailed, executor.StepWaiting, executor.StepRefused:
		if i >= 0 {
			g.tasks = slices.Delete(g.tasks, i, i+1)
		}
	case executor.StepRed, executor.StepOracle, executor.StepImplement, executor.StepGreen, executor.StepReview:
		if e.Task == "" {
			return
		}
		if i < 0 {
			i, g.tasks = len(g.tasks), append(g.tasks, taskAtWork{id: e.Task, since: time.Now()})
		}
		g.tasks[i].step = e.Step
		if e.Budget > 0 {
			g.tasks[i].context, g.tasks[i].budget = e.Context, e.Budget
		}
	case executor.StepPrepare, executor.StepWarning, executor.StepOutput:
	}
}

// redraw replaces the summary with events and a new summary, in one write so that it does not flicker.
func (g *Progress) redraw(events ...executor.Event) {
	var text string
	if g.drawn > 0 {
		text, g.drawn = "\r"+ansi.CursorUp(g.drawn)+ansi.EraseScreenBelow, 0
	}
	text += g.p.Capture(func(p *Printer) {
		for _, e := range events {
			p.Event(e)
		}
	})
	if g.timer != nil {
		g.timer.Stop()
	}
	if g.isLive && !g.held && !g.began.IsZero() {
		width, height, _ := term.GetSize(int(g.p.File.Fd()))
		lines := g.summary()
		for _, line := range lines[:min(len(lines), max(height/2, 2))] {
			text, g.drawn = text+ansi.Truncate(line, max(width-1, 20), "…")+"\n", g.drawn+1
		}
		g.timer = time.AfterFunc(time.Second, func() {
			g.mu.Lock()
			defer g.mu.Unlock()
			g.redraw()
		})
	}
	g.p.write(text)
}

func (g *Progress) summary() []string {
	p, e := g.p, g.latest
	total := fmt.Sprintf("%s %d of %s · %s", p.bar(green, e.Done, e.Total, 16), e.Done, Count(e.Total, "task"), elapsed(g.began))
	if e.Tokens > 0 {
		total += " · " + Thousands(e.Tokens) + " tokens"
	}
	if e.Cost > 0 {
		total += fmt.Sprintf(" · $%.2f", e.Cost)
	}
	lines := []string{"", total}
	for _, t := range g.tasks {
		line := fmt.Sprintf("%s %s %6s", p.paint(bold, t.id), p.paint(cyan, fmt.Sprintf("%-9s", t.step)), elapsed(t.since))
		if t.budget > 0 {
			colour := map[bool]style{false: cyan, true: red}[t.context > t.budget]
			line += fmt.Sprintf("  context %s about %s of %s", p.bar(colour, t.context, t.budget, 12), Thousands(t.context), Thousands(t.budget))
		}
		lines = append(lines, line)
	}
	return lines
}

func elapsed(since time.Time) string { return time.Since(since).Round(time.Second).String() }

// bar shows any part above nothing as at least one cell.
func (p *Printer) bar(s style, part, whole, cells int) string {
	full := min(part*cells/max(whole, 1), cells)
	if part > 0 {
		full = max(full, 1)
	}
	return p.paint(s, strings.Repeat("█", full)) + p.paint(dim, strings.Repeat("░", cells-full))
}
