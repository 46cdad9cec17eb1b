// Package background stops Bubble Tea from asking the terminal for its colours at start-up, which
// stalls every command for seconds on a terminal that does not answer. It works because Go
// initialises packages in the order of their import paths, and this one's comes first.
package background

import (
	"os"
	"strings"

	"github.com/charmbracelet/lipgloss"
)

func init() {
	// Terminals that set COLORFGBG end it with the background's palette number.
	colors := os.Getenv("COLORFGBG")
	lipgloss.SetHasDarkBackground(!strings.HasSuffix(colors, ";15") && !strings.HasSuffix(colors, ";7"))
}
