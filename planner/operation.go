package planner

import (
	"regexp"
	"strings"
	"sync"

	"example.com/specvise/internal/sentence"
	"example.com/specvise/spec"
)

type rollbackSigns struct{ operation, code, demand, clauseEnd *regexp.Regexp }

var rollback = sync.OnceValue(func() rollbackSigns {
	const (
		release = `(commits?|prs?|pull request|merge|release|deploy\w*|changes?|version|build|image|tag|binary)\b`
		flag    = `(flag|toggle|kill ?switch|env\w* var\w*)\b`
		between = `(\S+ ){0,4}`
	)
	return rollbackSigns{
		operation: regexp.MustCompile(`(?i)\b(git revert|re-?deploy|rollout undo|helm rollback|(revert|roll ?back)(ing)?( it)?\W*$|` +
			`(revert|roll)\w* ` + between + release + `|(previous|last|old|earlier|prior) (\S+ )?(release|version|build|image|tag|binary) (is )?(re)?(deploy|install|publish)|` +
			`(deploy|ship|pin|publish|(re)?install|go back to|downgrade to)\w* ` + between + `(previous|last|old|earlier|prior)\b|` +
			`(turn|switch|flip|disabl|unset)\w* ` + between + flag + `|` + flag + ` ` + between + `(off|false)\b|` +
			`(turn|switch|flip)\w* (off ` + between + `\S*_|` + between + `off\b)|restor\w* ` + between + `(backup|snapshot)\b)`),
		code:      regexp.MustCompile(`(?i)\b(down[ -]migration|migrat\w* down|reverse migration|script|automatic\w*|drops? )`),
		demand:    regexp.MustCompile(`(?i)\b(shall|must|should)\b`),
		clauseEnd: regexp.MustCompile(`[;,.] | and `),
	}
})

// isOperation reports whether a rollback is something that a person does, with nothing to build.
// In doubt it is code, since an agent that finds nothing to do costs less than work that nobody does.
func isOperation(req *spec.Requirement) bool {
	if req.Lens != spec.Rollback || len(req.Criteria) > 0 || len(req.Files) > 0 {
		return false
	}
	signs, outcome := rollback(), strings.ReplaceAll(outcomeOf(req.Text), "`", "")
	found := false
	for _, clause := range signs.clauseEnd.Split(outcome, -1) {
		switch {
		case signs.code.MatchString(clause):
			return false
		case signs.operation.MatchString(clause):
			found = true
		case signs.demand.MatchString(clause):
			return false
		}
	}
	return found
}

// outcomeOf is a lens answer without its situation.
func outcomeOf(text string) string {
	text = strings.TrimRight(sentence.Plain(text), ". ")
	if main := sentence.MainClause(text); main != text {
		return main
	}
	if situation, outcome, ok := strings.Cut(text, ": "); ok && strings.Count(situation, "`")%2 == 0 && !rollback().operation.MatchString(situation) {
		return strings.TrimPrefix(outcome, "Decided: ")
	}
	return text
}

// kindFor says who takes a task: an operation is shown to work by its check, or else confirmed by a person.
func kindFor(parts []part) spec.TaskKind {
	kind := spec.VerifyTask
	for _, p := range parts {
		if !isOperation(p.req) {
			return spec.CodeTask
		}
		if len(p.req.Checks) == 0 {
			kind = spec.ManualTask
		}
	}
	return kind
}
