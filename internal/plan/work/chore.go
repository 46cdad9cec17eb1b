package work

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/spec"
)

// choreKind is something that a task may ask to have run: the words for it, and what a command that does it looks like.
type choreKind struct {
	words   string
	command *regexp.Regexp
}

var choreKinds = sync.OnceValue(func() []choreKind {
	return []choreKind{
		{"test tests suite", regexp.MustCompile(`test\b|\b(?:jest|mocha|rspec|phpunit|tox)\b`)},
		{"lint linter linters linting", regexp.MustCompile(`lint|\b(?:vet|clippy|ruff check|flake8|rubocop|staticcheck)\b`)},
		{"typecheck typechecker type types", regexp.MustCompile(`type-?check|\b(?:tsc|mypy|pyright)\b`)},
		{"build builds", regexp.MustCompile(`\bbuild\b`)},
	}
})

// Chore returns the approved commands that do all that a unit asks, or nil if it asks for more than to run
// them. Any word that is not known to mean "run it, and see it pass" may be work, and so goes to an agent.
func (u *Unit) Chore(approved []string) (commands []string) {
	for _, t := range u.Tasks {
		own := choreOf(t, approved)
		if len(own) == 0 {
			return nil
		}
		commands = distinct.Append(commands, own...)
	}
	return commands
}

var choreLabels = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?im)\[\w*\s?\]|\bask the user if questions arise|^\W*(?:covers|needs|requirements|check|keep):.*$`)
})

func choreOf(t *spec.Task, approved []string) (commands []string) {
	const verbs = "run rerun execute ensure verify confirm"
	const filler = "make sure that the all full whole entire complete existing project unit final checkpoint step check checks checker checking and to with it they " +
		"are is there still pass passes passing passed green succeeds successfully clean cleanly no any errors warnings regressions failures issues fix resolve"
	text := choreLabels().ReplaceAllString(strings.Replace(t.Body.Unticked(), t.ID, "", 1), " ")
	for _, command := range approved {
		// Whatever follows it must be a known word, so that a longer command is not taken for it.
		if strings.Contains(text, command) {
			text, commands = strings.ReplaceAll(text, command, " "), append(commands, command)
		}
	}
	hasVerb := false
	for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		isIn := func(words string) bool { return slices.Contains(strings.Fields(words), word) }
		kind := slices.IndexFunc(choreKinds(), func(k choreKind) bool { return isIn(k.words) })
		switch {
		case isIn(verbs):
			hasVerb = true
		case kind >= 0:
			doing := slices.DeleteFunc(slices.Clone(approved), func(command string) bool { return !choreKinds()[kind].command.MatchString(command) })
			if len(doing) == 0 {
				return nil
			}
			commands = append(commands, doing...)
		case !isIn(filler):
			return nil
		}
	}
	if !hasVerb {
		return nil
	}
	return commands
}
