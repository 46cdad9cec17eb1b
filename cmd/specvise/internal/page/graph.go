package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/specvise/cmd/specvise/internal/render"
)

// grid is the size of a drawing's boxes, in pixels, and how many fit in a row.
type grid struct {
	Screen              string // the class that shows it
	columns             int
	BoxWidth, BoxHeight int
	hasTitles           bool
}

// Measures in pixels. Arrows run in the gaps, so that none passes behind a box.
const (
	columnGap  = 24
	rowGap     = 30
	margin     = 20
	lineHeight = 15
	padding    = 8
	// letterWidth is that of the boxes' monospaced type, which is what makes a label's length known.
	letterWidth = 6.7
)

// mostWithTitles is how many boxes with titles fit on one screen.
const mostWithTitles = 25

// graph is the tasks laid out on a grid.
type graph struct {
	grid
	Width, Height int
	Bands         []band
	Boxes         []*box
	Arrows        []string
	Blocking      []string // the arrows by which a failure spreads
}

// band lies behind tasks that can run side by side.
type band struct{ X, Y, Width, Height int }

type box struct {
	Task        *task
	X, Y        int
	Labels      []label
	Arrows      []string // in and out, to light up under the pointer
	row, column int
}

type label struct {
	Class, Text string
	X, Y        int
}

// newGraphs draws the graph for a wide screen and again for a phone, where it would shrink beyond reading.
func newGraphs(tasks taskList) []graph {
	grids := []grid{{"wide", 4, 242, 88, true}, {"narrow", 2, 150, 88, true}}
	if len(tasks.all) > mostWithTitles {
		grids = []grid{{"wide", 9, 94, 58, false}, {"narrow", 3, 94, 58, false}}
	}
	return []graph{grids[0].draw(tasks), grids[1].draw(tasks)}
}

// waves groups the tasks by the length of the longest chain that they wait for.
func waves(tasks []*task) [][]*task {
	var all [][]*task
	after := map[string]int{}
	for _, t := range tasks {
		wave := 0
		for _, id := range t.Needs {
			wave = max(wave, after[id])
		}
		after[t.ID] = wave + 1
		if wave == len(all) {
			all = append(all, nil)
		}
		all[wave] = append(all[wave], t)
	}
	return all
}

// draw puts each wave under the last and wraps a wide one. A chain runs along the rows like text.
func (g grid) draw(tasks taskList) graph {
	drawn, boxes := graph{grid: g}, map[string]*box{}
	row, column, inChain := -1, 0, false
	for _, wave := range waves(tasks.all) {
		if len(wave) > 1 || !inChain {
			row, column = row+1, 0
		}
		inChain = len(wave) == 1
		if len(wave) <= g.columns { // a larger one stays in run order, in which an id can be found
			slices.SortStableFunc(wave, func(a, b *task) int { return cmp.Compare(pull(a, boxes), pull(b, boxes)) })
		}
		for _, t := range wave {
			if column == g.columns {
				row, column = row+1, 0
			}
			b := g.newBox(t, row, column)
			drawn.Boxes, boxes[t.ID], column = append(drawn.Boxes, b), b, column+1
			drawn.Width, drawn.Height = max(drawn.Width, b.X+g.BoxWidth+margin), b.Y+g.BoxHeight+margin
		}
		if len(wave) > 1 {
			drawn.Bands = append(drawn.Bands, g.bandBehind(drawn.Boxes[len(drawn.Boxes)-len(wave):]))
		}
	}
	for _, to := range drawn.Boxes {
		for _, id := range to.Task.Needs {
			if from := boxes[id]; from != nil && from.row <= to.row {
				drawn.connect(from, to)
			}
		}
	}
	return drawn
}

func (g *graph) connect(from, to *box) {
	arrow := g.arrow(from, to)
	from.Arrows, to.Arrows = append(from.Arrows, arrow), append(to.Arrows, arrow)
	if to.Task.Badge == blocked && slices.Contains([]badge{failed, blocked, skipped}, from.Task.Badge) {
		g.Blocking = append(g.Blocking, arrow)
	} else {
		g.Arrows = append(g.Arrows, arrow)
	}
}

// pull is the mean column of what a task needs. Sorting by it spares most crossings.
func pull(t *task, boxes map[string]*box) float64 {
	sum := 0
	for _, id := range t.Needs {
		if b := boxes[id]; b != nil {
			sum += b.column
		}
	}
	return float64(sum) / float64(max(len(t.Needs), 1))
}

func (g grid) bandBehind(wave []*box) band {
	const rim = 6
	first, widest, last := wave[0], wave[min(len(wave), g.columns)-1], wave[len(wave)-1]
	return band{first.X - rim, first.Y - rim, widest.X - first.X + g.BoxWidth + 2*rim, last.Y - first.Y + g.BoxHeight + 2*rim}
}

// newBox also names what the task needs, since arrows cannot be told apart where they are many.
func (g grid) newBox(t *task, row, column int) *box {
	b := &box{Task: t, row: row, column: column, X: margin + column*(g.BoxWidth+columnGap), Y: margin + row*(g.BoxHeight+rowGap)}
	letters := int(float64(g.BoxWidth-padding-4) / letterWidth)
	write := func(class, text string) {
		b.Labels = append(b.Labels, label{class, ansi.Truncate(text, letters, "…"), b.X + padding, b.Y + 3 + (len(b.Labels)+1)*lineHeight})
	}
	write("id", t.Badge.Mark+" "+t.ID)
	write("word", t.Badge.Word)
	if g.hasTitles {
		title := render.Safe(strings.ReplaceAll(t.Title, "`", "")) // or an escape sequence would be measured as nothing
		first, rest, _ := strings.Cut(ansi.Wrap(title, letters, ""), "\n")
		write("title", first)
		write("title", strings.ReplaceAll(rest, "\n", " "))
	}
	if len(t.Needs) > 0 {
		write("needs", needsLabel(t.Needs, letters))
	}
	return b
}

// needsLabel names as many as fit, and counts the rest.
func needsLabel(ids []string, letters int) string {
	text := "← " + strings.Join(ids, " ")
	for named := len(ids) - 1; named > 0 && ansi.StringWidth(text) > letters; named-- {
		text = fmt.Sprintf("← %s +%d", strings.Join(ids[:named], " "), len(ids)-named)
	}
	return text
}
