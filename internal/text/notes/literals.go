package notes

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/text/mention"
)

type literalPatterns struct{ command, program, folder, word, prose, quoted *regexp.Regexp }

var literals = sync.OnceValue(func() literalPatterns {
	return literalPatterns{
		command: regexp.MustCompile(`^(?:[A-Z_]+=\S+ )*(?:cd \S+ && )?(?:go (?:test|vet|build|run)\b|(?:npm|pnpm|yarn|bun|deno) (?:run|test|t|exec|vitest|jest|lint)\b|` +
			`(?:cargo|dotnet|mix|swift|zig|mvn|gradle|rake|rails) (?:-\S+ )*(?:test|check|verify|spec|clippy)\b|(?:make|just|task) [\w:-]*(?:test|check|lint)[\w:-]*(?: \S+=\S+)*$|` +
			`(?:python3?|node|sh|bash) (?:-|\S+\.\w+)|(?:npx|pytest|vitest|jest|rspec|phpunit|tox|ctest|bundle exec|uv run|poetry run)\b|\./[\w./-]+(?:$| -| test))`),
		program: regexp.MustCompile(`^[a-z./][\w./-]*( |$)`),
		prose:   regexp.MustCompile(`(?i)\s(the|a|an|and|before|after|with|should|must|is|are|covers?|passes|by|first|too)(\s|$)|\pL[,.] |\pL\.$| \(|\pL'\pL| -> `),
		quoted:  regexp.MustCompile(`"[^"]*"|(^|\s)'[^']*'`),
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
	return text, literals().command.MatchString(text) && !isProse(text)
}

// isProse looks for the small words and the punctuation of a sentence, outside quotes.
func isProse(text string) bool {
	return literals().prose.MatchString(literals().quoted.ReplaceAllString(text, "Q"))
}

// Commands lists those in a text that is said to be a check: its code spans, or all of it. A sentence has none.
func Commands(text string) []string {
	var commands []string
	text = strings.TrimPrefix(text, "$ ")
	for i, span := range strings.Split(text, "`") {
		if i%2 == 1 && literals().program.MatchString(span) && (strings.Contains(span, " ") || len(Paths(span)) == 0 || span[0] == '.') {
			commands = append(commands, span)
		}
	}
	if !strings.Contains(text, "`") && !isProse(text) || strings.HasPrefix(text, "test -") {
		return []string{text}
	}
	return commands
}

// Paths lists the files, folders and globs that a sentence names.
func Paths(text string) []string {
	paths := mention.Paths(text)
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
