package page

import (
	"fmt"
	"image"
	"regexp"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"example.com/specvise/executor"
)

func plan(size int, needs func(i int) []int) taskList {
	r := &executor.Report{}
	for i := range size {
		t := executor.TaskReport{ID: fmt.Sprint("T", i), Status: executor.Todo}
		for _, needed := range needs(i) {
			t.Needs = append(t.Needs, fmt.Sprint("T", needed))
		}
		r.Tasks = append(r.Tasks, t)
	}
	return newTasks(r)
}

func TestHundredTasksKeepThePageShape(t *testing.T) {
	for name, needs := range map[string]func(int) []int{
		"chain": func(i int) []int { return []int{i - 1}[:min(i, 1)] },
		"fan":   func(i int) []int { return []int{0}[:min(i, 1)] },
	} {
		graphs := newGraphs(plan(100, needs))
		if wide := graphs[0]; wide.Width > 1080 || wide.Height > 1200 || len(wide.Boxes) != 100 || len(wide.Arrows) != 99 {
			t.Errorf("%s: %d boxes and %d arrows in %d×%d", name, len(wide.Boxes), len(wide.Arrows), wide.Width, wide.Height)
		}
		if narrow := graphs[1]; narrow.Width > 375 {
			t.Errorf("%s: %d wide on a phone", name, narrow.Width)
		}
	}
}

// A line behind a box would read as a dependency that does not exist.
func TestEveryArrowIsDrawnAndNoneCrossesABox(t *testing.T) {
	coordinates := regexp.MustCompile(`(-?\d+) (-?\d+)`)
	rapid.Check(t, func(t *rapid.T) {
		edges := 0
		tasks := plan(rapid.IntRange(1, 40).Draw(t, "size"), func(i int) []int {
			needs := rapid.SliceOfNDistinct(rapid.IntRange(0, max(i-1, 0)), 0, min(i, 3), rapid.ID).Draw(t, "needs")
			edges += len(needs)
			return needs
		})
		for _, g := range newGraphs(tasks) {
			if len(g.Arrows) != edges {
				t.Fatalf("%d arrows for %d dependencies", len(g.Arrows), edges)
			}
			for _, arrow := range g.Arrows {
				var points []image.Point
				for _, m := range coordinates.FindAllStringSubmatch(arrow, -1) {
					x, _ := strconv.Atoi(m[1])
					y, _ := strconv.Atoi(m[2])
					points = append(points, image.Pt(x, y))
				}
				for i, to := range points[1:] {
					line := image.Rectangle{points[i], to}.Canon().Inset(-1)
					if !line.In(image.Rect(0, 0, g.Width, g.Height)) {
						t.Fatalf("%s leaves the drawing", arrow)
					}
					for _, b := range g.Boxes {
						if line.Overlaps(image.Rect(b.X, b.Y, b.X+g.BoxWidth, b.Y+g.BoxHeight).Inset(1)) {
							t.Fatalf("%s crosses %s", arrow, b.Task.ID)
						}
					}
				}
			}
		}
	})
}
