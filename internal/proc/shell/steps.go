package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// Flow says where a command's output goes.
type Flow int

// The flows, from the most that can be seen to the least.
const (
	Shown    Flow = iota // straight to whoever runs the line
	Relayed              // through a pipe that passes on its end, such as tee
	Diverted             // to a file, a variable or any other program
)

// Step is a simple command, with its place in the line.
type Step struct {
	Words []string
	Ends  []int // the offset after each word
	Flow  Flow
	// IsFilter says that it reads from a pipe, and IsNegated that it is meant to fail.
	IsFilter, IsNegated bool
}

// Steps lists the same simple commands as [Calls], tests in [[ ]] included.
func Steps(command string) []Step {
	file := parse(command)
	if file == nil {
		return nil
	}
	var steps []Step
	var path []syntax.Node
	syntax.Walk(file, func(node syntax.Node) bool {
		if node == nil {
			path = path[:len(path)-1]
			return true
		}
		path = append(path, node)
		if _, ok := node.(*syntax.TestClause); ok {
			steps = append(steps, Step{Words: []string{"[["}, Ends: []int{int(node.End().Offset())}})
		}
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			steps = append(steps, stepAt(command, call, path))
		}
		return true
	})
	return steps
}

// stepAt describes a call by the nodes that lead to it.
func stepAt(source string, call *syntax.CallExpr, path []syntax.Node) Step {
	s := Step{Words: wordsOf(source, call)}
	for _, word := range call.Args {
		s.Ends = append(s.Ends, int(word.End().Offset()))
	}
	for i, node := range path {
		switch n := node.(type) {
		case *syntax.CmdSubst, *syntax.ProcSubst, *syntax.FuncDecl:
			s.Flow = Diverted
		case *syntax.Stmt:
			s.IsNegated = s.IsNegated || n.Negated
			if slices.ContainsFunc(n.Redirs, writesFile) {
				s.Flow = Diverted
			}
		case *syntax.BinaryCmd:
			switch {
			case n.Op != syntax.Pipe && n.Op != syntax.PipeAll:
			case path[i+1] == n.Y:
				s.IsFilter = true
			default:
				s.Flow = max(s.Flow, flowInto(source, n.Y))
			}
		}
	}
	return s
}

func writesFile(r *syntax.Redirect) bool {
	return slices.Contains([]syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrAll, syntax.AppAll}, r.Op)
}

func flowInto(source string, s *syntax.Stmt) Flow {
	call, ok := s.Cmd.(*syntax.CallExpr)
	if ok && len(call.Args) > 0 && len(s.Redirs) == 0 && slices.Contains([]string{"tee", "cat", "tail"}, wordsOf(source, call)[0]) {
		return Relayed
	}
	return Diverted
}
