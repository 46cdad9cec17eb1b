package rules

import (
	"slices"
	"strings"
)

// whyAlwaysGreen follows the shell's rules for the status of a list. It stays quiet about a
// command that uses "set", "exit" or a compound statement, since those change the rules.
func whyAlwaysGreen(command string) string {
	steps := splitShell(command)
	green, culprit := false, ""
	for i, step := range steps {
		name, args, _ := strings.Cut(step.text, " ")
		harmless := slices.Contains([]string{"true", "/bin/true", "/usr/bin/true", ":", "echo", "printf", "pwd", "sleep", "date"}, name) ||
			step.text == "exit 0" || step.text == "exit" && i == 0 ||
			step.after == "|" && slices.Contains([]string{"tee", "cat", "head", "tail", "wc", "sort"}, name)
		if !harmless && slices.Contains([]string{"set", "exit", "if", "for", "while", "case", "{", "trap", "exec"}, name) ||
			strings.Contains(args, ":?") {
			return ""
		}
		switch step.after {
		case "&&":
			green = green && harmless
		case "||":
			green = green || harmless
		case "|":
			// A pipe binds tighter than && and ||, so what came before those still counts.
			green = harmless && (green || !slices.ContainsFunc(steps[:i], func(s shellStep) bool { return s.after == "&&" }))
		default:
			green = harmless
		}
		culprit = name
	}
	switch {
	case !green:
		return ""
	case len(steps) == 1:
		return culprit + " always succeeds"
	}
	return "its status is that of " + culprit + ", which always succeeds"
}

// shellStep is one simple command and the operator before it.
type shellStep struct{ after, text string }

func splitShell(command string) []shellStep {
	var steps []shellStep
	after, start, depth, quote := "", 0, 0, byte(0)
	cut := func(end int, operator string) {
		if text := strings.Join(strings.Fields(command[start:end]), " "); text != "" {
			steps = append(steps, shellStep{after, text})
		}
		after, start = operator, end+len(operator)
	}
	for i := 0; i < len(command); i++ {
		switch c := command[i]; {
		case c == '\\' && quote != '\'':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"' || c == '`':
			quote = c
		case c == '(':
			depth++
		case c == ')':
			depth--
		case depth > 0:
		case c == '#' && (i == 0 || command[i-1] == ' '):
			command = command[:i]
		case strings.HasPrefix(command[i:], "&&"), strings.HasPrefix(command[i:], "||"):
			cut(i, command[i:i+2])
			i++
		case c == ';' || c == '|':
			cut(i, string(c))
		}
	}
	cut(len(command), "")
	return steps
}
