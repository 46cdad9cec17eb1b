package suggest

import "strings"

// ShellWord quotes an argument of a suggested command, so that pasting it into a shell runs nothing else.
func ShellWord(arg string) string {
	if arg != "" && !strings.ContainsAny(arg, " \t\n'\"\\$`!*?&|;<>(){}[]#~") {
		return arg
	}
	return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
}
