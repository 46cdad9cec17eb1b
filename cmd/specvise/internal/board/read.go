package board

import (
	"cmp"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/specvise/cmd/specvise/internal/workflow"
	"example.com/specvise/executor"
	"example.com/specvise/internal/each"
)

// feature is one row of the list.
type feature struct {
	path     string
	progress workflow.Progress
	err      error
	readAt   time.Time
}

type (
	listRead struct {
		paths []string
		err   error
	}
	featureRead struct {
		number int
		feature
		// These are read only for the open feature.
		status *executor.Status
		output []string
		detail *executor.Detail
	}
	due int // the number of the read that asked for another
)

func (b *Board) readList() tea.Cmd {
	return func() tea.Msg {
		paths, err := workflow.Features(b.ctx, b.root)
		return listRead{paths, err}
	}
}

// read looks again at the open feature, or else at the row that needs it most.
func (b *Board) read() tea.Cmd {
	if len(b.features) == 0 {
		return b.readAfter(time.Second)
	}
	b.reads++
	r, s, shown := featureRead{number: b.reads, feature: b.features[b.cursor]}, b.selection(), (*executor.Detail)(nil)
	if s.IsOpen {
		shown = b.open.detail
	} else if !r.readAt.IsZero() {
		r.feature = slices.MinFunc(b.features, func(x, y feature) int { return x.staleAt().Compare(y.staleAt()) })
	}
	return func() tea.Msg {
		r.progress, r.err = workflow.ProgressOf(b.ctx, r.path)
		r.readAt = time.Now()
		if !s.IsOpen || r.err != nil || r.progress.Total == 0 {
			return r
		}
		r.status = r.progress.Status
		if r.status == nil {
			r.status, r.err = executor.ReadStatus(b.ctx, r.path)
		}
		r.output, _ = executor.ReadOutput(b.ctx, r.path)
		if r.status != nil && s.Task.ID != "" && !isCurrent(shown, r.status, s.Task.ID) {
			r.detail, _ = executor.ReadDetail(b.ctx, r.path, s.Task.ID) // an edit may just have removed the task
		}
		return r
	}
}

func (f feature) staleAt() time.Time {
	if f.progress.Stage == workflow.Running {
		return f.readAt
	}
	return f.readAt.Add(5 * time.Second)
}

// isCurrent spares reading the diff of finished work again and again.
func isCurrent(d *executor.Detail, status *executor.Status, id string) bool {
	return d != nil && d.Report.ID == id && d.Report.Status == executor.Done &&
		slices.ContainsFunc(status.Tasks, func(t executor.TaskStatus) bool { return t.ID == id && t.Status == executor.Done })
}

func (b *Board) take(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case listRead:
		b.takeList(msg)
		return b.read()
	case featureRead:
		if msg.number == b.reads {
			return b.takeFeature(msg)
		}
	case due:
		if int(msg) != b.reads {
			return nil
		}
		b.news = cmp.Or(b.runs.Ended(), b.news)
		if b.open == nil && time.Since(b.listedAt) > 5*time.Second {
			return b.readList()
		}
		return b.read()
	}
	return nil
}

func (b *Board) takeList(list listRead) {
	b.listedAt, b.listErr = time.Now(), list.err
	before, selected := b.features, b.selection().Path
	b.features = each.Of(list.paths, func(path string) feature {
		if i := slices.IndexFunc(before, func(f feature) bool { return f.path == path }); i >= 0 {
			return before[i]
		}
		return feature{path: path}
	})
	b.cursor = slices.Index(list.paths, selected)
	if b.cursor < 0 {
		b.cursor, b.open = 0, nil
	}
}

func (b *Board) takeFeature(r featureRead) tea.Cmd {
	if i := slices.IndexFunc(b.features, func(f feature) bool { return f.path == r.path }); i >= 0 {
		b.features[i] = r.feature
	}
	b.notice, b.news = cmp.Or(b.news, b.notice), ""
	hurry := slices.ContainsFunc(b.features, func(f feature) bool { return f.readAt.IsZero() })
	if b.open != nil {
		before := b.open.selected().ID
		b.open.take(r)
		hurry = b.open.selected().ID != before
	}
	if hurry {
		return b.read()
	}
	return b.readAfter(500 * time.Millisecond)
}

func (b *Board) readAfter(pause time.Duration) tea.Cmd {
	b.reads++
	number := due(b.reads)
	return tea.Tick(pause, func(time.Time) tea.Msg { return number })
}
