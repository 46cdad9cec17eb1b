// Package shell reads command lines with a real shell parser. It runs nothing.
package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"example.com/specvise/internal/each"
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

func wordsOf(source string, call *syntax.CallExpr) []string {
	return each.Of(call.Args, func(word *syntax.Word) string { return unquoted(source, word.Parts) })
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
func LeavesRunning(command string) bool {
	file := parse(command)
	if file == nil || slices.ContainsFunc(Calls(command), func(c Call) bool { return c.Words[0] == "wait" || c.Words[0] == "kill" }) {
		return false
	}
	for node := range syntax.Preorder(file) {
		if s, ok := node.(*syntax.Stmt); ok && s.Background {
			return true
		}
	}
	return false
}
