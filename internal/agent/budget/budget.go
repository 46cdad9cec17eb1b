// Package budget estimates tokens, and knows how many a model can use well.
package budget

import (
	_ "embed"
	"maps"
	"os"
	"strings"
	"sync"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// Overhead is what an agent's own prompt and tools take before it reads the brief.
const Overhead = 12_000

// Tokens estimates a text's size: four characters a token, but one for each CJK character.
func Tokens(text string) int {
	quarters := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c < utf8.RuneSelf:
			quarters++
		case c >= 0xe3: // the first byte of U+3000 and above
			quarters += 4
		case c >= 0xc0:
			quarters += 2
		}
	}
	return (quarters + 3) / 4
}

// Window is a model's context size in tokens.
type Window int

// Budget is what a task should fit in. Quality falls well before the window is full.
func (w Window) Budget() int { return int(w) * 65 / 100 }

// Ceiling is the size over which a task is not dispatched.
func (w Window) Ceiling() int { return int(w) * 90 / 100 }

// Planning is the most that a planner is given at once.
func (w Window) Planning() int { return int(w) * 80 / 100 }

//go:embed windows.yaml
var windowsYAML []byte

var builtIn = sync.OnceValue(func() (windows map[string]int) {
	if err := yaml.Unmarshal(windowsYAML, &windows); err != nil {
		panic(err)
	}
	return windows
})

// WindowOf returns the window of the first name that is known, by its longest known prefix.
// The overrides come from the config, and may set "default".
func WindowOf(overrides map[string]int, names ...string) Window {
	known := maps.Clone(builtIn())
	maps.Copy(known, overrides)
	for _, name := range names {
		best := ""
		for prefix := range known {
			if strings.HasPrefix(name[strings.LastIndexByte(name, '/')+1:], prefix) && len(prefix) > len(best) {
				best = prefix
			}
		}
		if best != "" {
			return Window(known[best])
		}
	}
	return Window(known["default"])
}

// FileTokens estimates a file by its size. One that does not exist yet, or a folder, counts as nothing.
func FileTokens(path string) int {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return int(info.Size() / 4)
	}
	return 0
}
