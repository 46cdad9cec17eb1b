// Package suggest words the "did you mean" part of an error.
package suggest

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the known name that is closest to a wrong one, or "" if there are none.
func Nearest(wrong string, known []string) string {
	const longest = 80 // the distance is quadratic, and no name is longer
	wrong = strings.ToLower(wrong[:min(len(wrong), longest)])
	best, bestDistance, letters := "", 0, sorted(wrong)
	for _, name := range known {
		// Swapped letters are two edits but one slip, so the same letters in any order count too.
		lower := strings.ToLower(name)
		d := 2*levenshtein.ComputeDistance(wrong, lower) + levenshtein.ComputeDistance(letters, sorted(lower))
		if best == "" || d < bestDistance {
			best, bestDistance = name, d
		}
	}
	return best
}

func sorted(word string) string { return string(slices.Sorted(slices.Values([]rune(word)))) }

// Choice lists a few known names, or offers the nearest of many.
func Choice(wrong string, known []string) string {
	const few = 6
	switch n := len(known); {
	case n == 0:
		return "there are none to choose from"
	case n == 1:
		return "use " + known[0]
	case n <= few:
		return "use one of " + strings.Join(known[:n-1], ", ") + " or " + known[n-1]
	}
	return "did you mean " + Nearest(wrong, known) + "?"
}
