package notes

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/mention"
)

type literalPatterns struct{ command, program, folder, word *regexp.Regexp }

var literals = sync.OnceValue(func() literalPatterns {
	return literalPatterns{
		command: regexp.MustCompile(`^(?:[A-Z_]+=\S+ )*(?:cd \S+ && )?(?:go (?:test|vet|build|run)\b|(?:npm|pnpm|yarn|bun|deno) (?:run|test|t|exec|vitest|jest|lint)\b|` +
			`(?:cargo|dotnet|mix|swift|zig|mvn|gradle|rake|rails) (?:-\S+ )*(?:test|check|verify|spec|clippy)\b|(?:make|just|task) [\w:-]*(?:test|check|lint)[\w:-]*(?: \S+=\S+)*$|` +
			`(?:python3?|node|sh|bash) (?:-|\S+\.\w+)|(?:npx|pytest|vitest|jest|rspec|phpunit|tox|ctest|bundle exec|uv run|poetry run)\b|\./[\w./-]+(?:$| -| test))`),
		program: regexp.MustCompile(`^[a-z./][\w./-]*( |$)`),
		folder:  regexp.MustCompile(`^[\w.*-]+(/[\w.*-]*)+$|^\.\w[\w.-]+$|^\*\.\w+$`),
		word:    regexp.MustCompile(`[\pL\d_./*-]+`),
	}
})

// Command takes a text that is a command for running tests and nothing else.
func Command(text string) (string, bool) {
	text = strings.TrimPrefix(strings.TrimSpace(text), "$ ")
	span, isQuoted := strings.CutPrefix(strings.TrimSuffix(text, "."), "`")
	if span, isClosed := strings.CutSuffix(span, "`"); isQuoted && isClosed && !strings.Contains(span, "`") {
		return span, literals().program.MatchString(span) && strings.Contains(span, " ") || literals().command.MatchString(span)
	}
	isSentence := wording().demand.MatchString(text) || strings.Contains(text, ", ") || strings.Contains(text, " (")
	return text, literals().command.MatchString(text) && !isSentence
}

// Paths lists the files, folders and globs that a sentence names.
func Paths(text string) []string {
	var paths []string
	for m := range mention.Paths(text) {
		paths = append(paths, m.Text)
	}
	for _, word := range literals().word.FindAllString(text, -1) {
		word = strings.TrimRight(word, ".")
		if literals().folder.MatchString(word) && word != "and/or" && !slices.Contains(paths, word) {
			paths = append(paths, word)
		}
	}
	return paths
}

// Facts lists the numbers, flags, paths and identifiers of a text: what a rewording of it has to keep.
func Facts(text string) []string {
	var facts []string
	for _, word := range literals().word.FindAllString(text, -1) {
		word = strings.TrimRight(strings.TrimLeft(word, "*"), ".-*")
		digits := len(word) - len(strings.TrimLeft(word, "0123456789"))
		switch {
		case digits > 0: // "3x" may become "3 times"
			facts = append(facts, word[:digits])
		case len(word) > len("e.g") && (strings.HasPrefix(word, "--") || strings.ContainsAny(word, "_./")):
			facts = append(facts, word)
		}
	}
	return facts
}
