package page

import (
	"fmt"
	"strings"
)

type point struct{ x, y int }

// arrow is the SVG path from a task to one that needs it, in the same row or a later one.
func (g grid) arrow(from, to *box) string {
	start, side := point{from.X + g.BoxWidth/2, from.Y + g.BoxHeight}, point{to.X, to.Y + g.BoxHeight/2}
	// Each column leaves along a lane of its own, so that lines from neighbours do not merge.
	lane := 3 * (from.column%3 - 1)
	under := start.y + rowGap/2 + lane
	switch middle := to.X + g.BoxWidth/2; {
	case from.row == to.row && from.column+1 == to.column:
		return path(point{from.X + g.BoxWidth, side.y}, side)
	case from.row == to.row:
		return path(start, point{start.x, under}, point{middle - padding, under}, point{middle - padding, start.y})
	case from.row+1 == to.row && from.column == to.column:
		return path(start, point{middle, to.Y})
	case from.row+1 == to.row:
		return path(start, point{start.x, under}, point{middle, under}, point{middle, to.Y})
	}
	trunk := to.X - columnGap/2 - 2 + lane
	return path(start, point{start.x, under}, point{trunk, under}, point{trunk, side.y}, side)
}

// path joins points by level and upright lines. Its corners are round, which tells a turn from a crossing.
func path(points ...point) string {
	var b strings.Builder
	fmt.Fprintf(&b, "M%d %d", points[0].x, points[0].y)
	last := len(points) - 1
	for i := 1; i < last; i++ {
		corner := points[i]
		in, out := corner.towards(points[i-1]), corner.towards(points[i+1])
		fmt.Fprintf(&b, "L%d %dQ%d %d %d %d", in.x, in.y, corner.x, corner.y, out.x, out.y)
	}
	fmt.Fprintf(&b, "L%d %d", points[last].x, points[last].y)
	return b.String()
}

// towards steps from a corner by its radius.
func (p point) towards(q point) point {
	const radius = 6
	return point{p.x + max(-radius, min(q.x-p.x, radius)), p.y + max(-radius, min(q.y-p.y, radius))}
}
