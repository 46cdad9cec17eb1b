// Package shell reads command lines with a real shell parser. It runs nothing.
package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// longest bounds a command that is parsed, and with it the depth of the parser's recursion.
const longest = 10_000

// parse returns nil for a command that is malformed or too long. Bash's grammar is the wider one,
// and sh is bash on some machines.
func parse(command string) *syntax.File {
	if len(command) > longest {
		return nil
	}
	file, err := syntax.NewParser(syntax.Variant(syntax.LangBash)).Parse(strings.NewReader(command), "")
	if err != nil {
		return nil
	}
	return file
}

// Call is one simple command.
type Call struct {
	// Words are the program and its arguments, unquoted. An expansion stays as it was written.
	Words []string
	// Redirects are the files that it reads from or writes to with < and >.
	Redirects []string
	// Dir is where the cd commands before it lead, from the folder in which the line starts.
	Dir string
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
// A line that does not parse has none.
func Calls(command string) []Call {
	file := parse(command)
	if file == nil {
		return nil
	}
	w := &walker{source: command, dir: "."}
	syntax.Walk(file, w.visit)
	return w.calls
}

type walker struct {
	source, dir string
	calls       []Call
}

func (w *walker) visit(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Subshell:
		w.apart(n.Stmts)
		return false
	case *syntax.CmdSubst:
		w.apart(n.Stmts)
		return false
	case *syntax.TestClause:
		w.addTest(n)
	case *syntax.Stmt:
		if call, ok := n.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			w.add(call, n.Redirs)
		}
	}
	return true
}

// apart walks statements whose cd does not outlast them.
func (w *walker) apart(stmts []*syntax.Stmt) {
	dir := w.dir
	for _, s := range stmts {
		syntax.Walk(s, w.visit)
	}
	w.dir = dir
}

func (w *walker) add(call *syntax.CallExpr, redirects []*syntax.Redirect) {
	c := Call{Words: wordsOf(w.source, call), Dir: w.dir}
	for _, r := range redirects {
		if slices.Contains([]syntax.RedirOperator{syntax.RdrIn, syntax.RdrOut, syntax.AppOut}, r.Op) {
			c.Redirects = append(c.Redirects, unquoted(w.source, r.Word.Parts))
		}
	}
	w.calls = append(w.calls, c)
	if c.Words[0] == "cd" && len(c.Words) == 2 {
		if path.IsAbs(c.Words[1]) {
			w.dir = ""
		}
		w.dir = path.Join(w.dir, c.Words[1])
	}
}

// addTest gives [[ ]], which the grammar sets apart, the shape of a call.
func (w *walker) addTest(test *syntax.TestClause) {
	c := Call{Words: []string{"[["}, Dir: w.dir}
	for node := range syntax.Preorder(test) {
		if word, ok := node.(*syntax.Word); ok {
			c.Words = append(c.Words, unquoted(w.source, word.Parts))
		}
	}
	w.calls = append(w.calls, c)
}

func wordsOf(source string, call *syntax.CallExpr) []string {
	words := make([]string, len(call.Args))
	for i, word := range call.Args {
		words[i] = unquoted(source, word.Parts)
	}
	return words
}

func unquoted(source string, parts []syntax.WordPart) string {
	var b strings.Builder
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			b.WriteString(strings.ReplaceAll(p.Value, `\ `, " "))
		case *syntax.SglQuoted:
			b.WriteString(p.Value)
		case *syntax.DblQuoted:
			b.WriteString(unquoted(source, p.Parts))
		default:
			b.WriteString(textOf(source, part))
		}
	}
	return b.String()
}

func textOf(source string, node syntax.Node) string {
	end := min(int(node.End().Offset()), len(source))
	return source[min(int(node.Pos().Offset()), end):end]
}

// LeavesRunning reports whether a line starts a job in the background, and does not wait for it.
func LeavesRunning(command string) (is bool) {
	if file := parse(command); file != nil {
		syntax.Walk(file, func(node syntax.Node) bool {
			s, isStatement := node.(*syntax.Stmt)
			is = is || isStatement && s.Background
			return true
		})
	}
	return is && !slices.ContainsFunc(Calls(command), func(c Call) bool { return c.Words[0] == "wait" || c.Words[0] == "kill" })
}
