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
	// Plain is set if that shows in a flat list of commands, with no need to look into a group, a
	// branch or a job, or to weigh && or || against a pipe.
	Plain bool
}

// AlwaysGreen follows the shell's rules for the status of a line. It says no where it is unsure.
func AlwaysGreen(command string) (Green, bool) {
	file := parse(command)
	if file == nil || mayEndEarly(command, file) {
		return Green{}, false
	}
	culprit := status{source: command, nested: true}.ofList(file.Stmts)
	if culprit == "" {
		return Green{}, false
	}
	_, isCall := file.Stmts[0].Cmd.(*syntax.CallExpr)
	return Green{
		Culprit: culprit,
		Alone:   isCall && len(file.Stmts) == 1 && !file.Stmts[0].Background,
		Plain:   isFlat(file) && status{source: command}.ofList(file.Stmts) != "",
	}, true
}

// mayEndEarly reports whether something can end the shell with a failure before its last command.
func mayEndEarly(source string, file *syntax.File) bool {
	for node := range syntax.Preorder(file) {
		call, ok := node.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 {
			continue
		}
		words := wordsOf(source, call)
		isControl := slices.Contains([]string{"set", "exit", "trap", "exec"}, words[0])
		if isControl && !slices.Equal(words, []string{"exit", "0"}) && strings.TrimSpace(source) != "exit" {
			return true
		}
	}
	return strings.Contains(source, ":?") // as in ${TOKEN:?}
}

func isFlat(file *syntax.File) bool {
	isMixed := false
	for node := range syntax.Preorder(file) {
		switch n := node.(type) {
		case *syntax.Stmt:
			if n.Background {
				return false
			}
		case *syntax.BinaryCmd:
			if n.Op == syntax.PipeAll {
				return false
			}
			isMixed = isMixed || n.Op == syntax.AndStmt || n.Op == syntax.OrStmt && hasPipe(n.Y)
		case *syntax.CallExpr, *syntax.Subshell:
		case syntax.Command:
			return false
		}
	}
	return !isMixed || !hasPipe(file.Stmts[len(file.Stmts)-1])
}

func hasPipe(s *syntax.Stmt) bool {
	b, ok := s.Cmd.(*syntax.BinaryCmd)
	return ok && (b.Op == syntax.Pipe || b.Op == syntax.PipeAll || hasPipe(b.Y) || hasPipe(b.X))
}

// status finds the culprit of a statement that cannot fail. For one that can, it gives "".
type status struct {
	source string
	nested bool // look into groups, and past quotes and assignments
}

func (st status) ofList(stmts []*syntax.Stmt) string {
	if len(stmts) == 0 {
		return ""
	}
	return st.of(stmts[len(stmts)-1], false)
}

func (st status) of(s *syntax.Stmt, piped bool) string {
	switch {
	case s.Background:
		return "&"
	case s.Negated:
		return ""
	}
	switch c := s.Cmd.(type) {
	case *syntax.CallExpr:
		return st.ofCall(s, c, piped)
	case *syntax.BinaryCmd:
		return st.ofPair(c)
	case *syntax.Subshell:
		if st.nested {
			return st.ofList(c.Stmts)
		}
	case *syntax.Block:
		return st.ofList(c.Stmts)
	case *syntax.IfClause:
		return st.ofBranches(c)
	}
	return ""
}

func (st status) ofPair(c *syntax.BinaryCmd) string {
	if c.Op == syntax.Pipe || c.Op == syntax.PipeAll {
		return st.of(c.Y, true)
	}
	left, right := st.of(c.X, false), st.of(c.Y, false)
	switch {
	case c.Op == syntax.OrStmt && left != "":
		return left
	case c.Op == syntax.AndStmt && left == "":
		return ""
	}
	return right
}

// ofBranches knows that an if without an else succeeds when its condition fails.
func (st status) ofBranches(c *syntax.IfClause) string {
	culprit := st.ofList(c.Then)
	if culprit == "" || c.Else == nil {
		return culprit
	}
	return st.ofBranches(c.Else)
}

func (st status) ofCall(s *syntax.Stmt, call *syntax.CallExpr, piped bool) string {
	words := wordsOf(st.source, call)
	if len(words) == 0 {
		return ""
	}
	name, args := words[0], words[1:]
	if first, _, _ := strings.Cut(strings.TrimRight(textOf(st.source, s), ";"), " "); first != name && !st.nested {
		return ""
	}
	readsFile := slices.ContainsFunc(s.Redirs, func(r *syntax.Redirect) bool { return r.Op == syntax.RdrIn })
	if !readsFile && (succeeds(name, args) || piped && passesThrough(name, args)) {
		return name
	}
	return ""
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
