package textfile

import "strings"

// StraightCommand undoes a word processor's curly quotes in a shell command, which a shell would
// take for letters. Where the command has a straight quote too, or no quotation, they are meant.
func StraightCommand(command string) string {
	pairs := func(open, end string) bool { return strings.Contains(command, open) && strings.Contains(command, end) }
	if strings.ContainsAny(command, `"'`) || !pairs("“", "”") && !pairs("‘", "’") {
		return command
	}
	return strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'").Replace(command)
}
