package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"example.com/specvise/internal/each"
)

// Flow says where a command's output goes.
type Flow int

// The flows, from the most that can be seen to the least.
const (
	Shown    Flow = iota // straight to whoever runs the line
	Relayed              // through a pipe that passes on its end, such as tee
	Diverted             // to a file, a variable or any other program
)

// Call is a simple command, with its place in the line.
type Call struct {
	// Words are the program and its arguments, unquoted. An expansion stays as it was written.
	Words []string
	Ends  []int // the offset after each word
	// Redirects are the files that it reads from or writes to with < and >.
	Redirects []string
	// Dir is where the cd commands before it lead, from the folder in which the line starts.
	Dir  string
	Flow Flow
	// IsFilter says that it reads from a pipe, and IsNegated that it is meant to fail.
	IsFilter, IsNegated bool
}

// Paths spells each word and redirection as a path from the folder in which the line starts.
// Which of them are meant as paths is for the caller to say.
func (c Call) Paths() []string {
	paths := slices.Concat(c.Words, c.Redirects)
	for i, word := range paths {
		if strings.ContainsAny(word, "./") && !path.IsAbs(word) {
			paths[i] = path.Join(c.Dir, word)
		}
	}
	return paths
}

// Calls lists the simple commands of a line in the order in which they are written, nested ones too.
// Each has a word at least. A line that does not parse has none.
func Calls(command string) (calls []Call) {
	file := parse(command)
	if file == nil {
		return nil
	}
	var around []syntax.Node
	dir, outerDirs := ".", map[syntax.Node]string{} // of the subshells, whose cd does not outlast them
	syntax.Walk(file, func(node syntax.Node) bool {
		switch n := node.(type) {
		case nil:
			dir, around = cmp.Or(outerDirs[around[len(around)-1]], dir), around[:len(around)-1]
			return true
		case *syntax.Subshell, *syntax.CmdSubst:
			outerDirs[n] = dir
		case *syntax.TestClause:
			calls = append(calls, Call{Words: testWords(command, n), Dir: dir})
		case *syntax.CallExpr:
			if len(n.Args) > 0 {
				c := callAt(command, n, around, dir)
				calls, dir = append(calls, c), c.dirAfter()
			}
		}
		around = append(around, node)
		return true
	})
	return calls
}

func (c Call) dirAfter() string {
	switch {
	case c.Words[0] != "cd" || len(c.Words) != 2:
		return c.Dir
	case path.IsAbs(c.Words[1]):
		return path.Clean(c.Words[1])
	}
	return path.Join(c.Dir, c.Words[1])
}

// testWords gives [[ ]], which the grammar sets apart, the shape of a call.
func testWords(source string, test *syntax.TestClause) []string {
	words := []string{"[["}
	for node := range syntax.Preorder(test) {
		if word, ok := node.(*syntax.Word); ok {
			words = append(words, unquoted(source, word.Parts))
		}
	}
	return words
}

// callAt describes a call by the nodes that lead to it.
func callAt(source string, call *syntax.CallExpr, around []syntax.Node, dir string) Call {
	c := Call{Words: wordsOf(source, call), Ends: each.Of(call.Args, func(word *syntax.Word) int { return int(word.End().Offset()) }), Dir: dir}
	for i, node := range around {
		switch n := node.(type) {
		case *syntax.CmdSubst, *syntax.ProcSubst, *syntax.FuncDecl:
			c.Flow = Diverted
		case *syntax.Stmt:
			c.IsNegated = c.IsNegated || n.Negated
			for _, r := range n.Redirs {
				if slices.Contains([]syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrAll, syntax.AppAll}, r.Op) {
					c.Flow = Diverted
				}
				if n.Cmd == call && slices.Contains([]syntax.RedirOperator{syntax.RdrIn, syntax.RdrOut, syntax.AppOut}, r.Op) {
					c.Redirects = append(c.Redirects, unquoted(source, r.Word.Parts))
				}
			}
		case *syntax.BinaryCmd:
			if isPipe(n) && around[i+1] == n.Y {
				c.IsFilter = true
			} else if isPipe(n) {
				c.Flow = max(c.Flow, flowInto(source, n.Y))
			}
		}
	}
	return c
}

func isPipe(c *syntax.BinaryCmd) bool { return c.Op == syntax.Pipe || c.Op == syntax.PipeAll }

func flowInto(source string, s *syntax.Stmt) Flow {
	call, ok := s.Cmd.(*syntax.CallExpr)
	if ok && len(call.Args) > 0 && len(s.Redirs) == 0 && slices.Contains([]string{"tee", "cat", "tail"}, wordsOf(source, call)[0]) {
		return Relayed
	}
	return Diverted
}
