package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Green says why a command line always succeeds.
type Green struct {
	// Culprit is the program whose status the line takes, or "&" for a job in the background.
	Culprit string
	// Alone is set if the culprit is the whole line.
	Alone bool
	// Plain is set unless the cause lies within a group, a branch or a job.
	Plain bool
}

// AlwaysGreen follows the shell's rules for the status of a line. It says no where it is unsure.
func AlwaysGreen(command string) (Green, bool) {
	file := parse(command)
	if file == nil || mayEndEarly(command) {
		return Green{}, false
	}
	green := status{command}.ofList(file.Stmts)
	if green.Plain {
		_, isCall := file.Stmts[0].Cmd.(*syntax.CallExpr)
		green.Alone = isCall && len(file.Stmts) == 1
	}
	return green, green.Culprit != ""
}

// mayEndEarly reports whether something can end the shell with a failure before its last command.
func mayEndEarly(source string) bool {
	isControl := func(c Call) bool {
		return slices.Contains([]string{"set", "exit", "trap", "exec"}, c.Words[0]) && !slices.Equal(c.Words, []string{"exit", "0"})
	}
	return slices.ContainsFunc(Calls(source), isControl) && strings.TrimSpace(source) != "exit" || strings.Contains(source, ":?") // as in ${TOKEN:?}
}

// status finds why a statement cannot fail. For one that can, it gives no culprit.
type status struct{ source string }

func (st status) ofList(stmts []*syntax.Stmt) Green {
	if len(stmts) == 0 {
		return Green{}
	}
	return st.of(stmts[len(stmts)-1], false)
}

func (st status) of(s *syntax.Stmt, piped bool) Green {
	switch {
	case s.Background:
		return Green{Culprit: "&"}
	case s.Negated:
		return Green{}
	}
	switch c := s.Cmd.(type) {
	case *syntax.CallExpr:
		words := wordsOf(st.source, c)
		readsFile := slices.ContainsFunc(s.Redirs, func(r *syntax.Redirect) bool { return r.Op == syntax.RdrIn })
		if len(words) > 0 && !readsFile && (succeeds(words[0], words[1:]) || piped && passesThrough(words[0], words[1:])) {
			return Green{Culprit: words[0], Plain: true}
		}
	case *syntax.BinaryCmd:
		return st.ofPair(c)
	case *syntax.Subshell:
		return Green{Culprit: st.ofList(c.Stmts).Culprit}
	case *syntax.Block:
		return Green{Culprit: st.ofList(c.Stmts).Culprit}
	case *syntax.IfClause:
		return Green{Culprit: st.ofBranches(c)}
	}
	return Green{}
}

func (st status) ofPair(c *syntax.BinaryCmd) Green {
	left, right := st.of(c.X, false), st.of(c.Y, isPipe(c))
	if isGreen := left.Culprit != ""; c.Op == syntax.OrStmt && isGreen || c.Op == syntax.AndStmt && !isGreen {
		return left // the right side may not run
	}
	return right
}

// ofBranches knows that an if without an else succeeds when its condition fails.
func (st status) ofBranches(c *syntax.IfClause) string {
	culprit := st.ofList(c.Then).Culprit
	if culprit == "" || c.Else == nil {
		return culprit
	}
	return st.ofBranches(c.Else)
}

func succeeds(name string, args []string) bool {
	switch name {
	case "true", "/bin/true", "/usr/bin/true", ":", "echo", "printf", "pwd", "sleep", "exit":
		return true
	case "date":
		return len(args) == 0 || len(args) == 1 && strings.HasPrefix(args[0], "+")
	}
	return false
}

// passesThrough reports whether the end of a pipe takes whatever it is given. A file that it names may be missing.
func passesThrough(name string, args []string) bool {
	switch name {
	case "tee":
		return true
	case "cat", "head", "tail", "wc":
		return !slices.ContainsFunc(args, isFileName)
	case "sort":
		return !slices.ContainsFunc(args, isFileName) && !slices.ContainsFunc(args, isCheckOption)
	}
	return false
}

func isFileName(arg string) bool {
	return !strings.HasPrefix(arg, "-") && strings.Trim(arg, "+0123456789,") != ""
}

// isCheckOption takes sort's -c, -C and --check, also among other letters.
func isCheckOption(arg string) bool {
	if strings.HasPrefix(arg, "--") {
		return strings.HasPrefix(arg, "--ch")
	}
	return strings.ContainsAny(arg, "cC")
}
