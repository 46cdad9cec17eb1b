package gate

import (
	"context"
	"errors"
	"io"
	"strings"

	"example.com/specvise/internal/proc/shell"
	"example.com/specvise/internal/repo/workspace"
	"example.com/specvise/internal/text/suggest"
)

// Build sets a tree up and builds it, and says why that failed if it did.
func (g Gate) Build(ctx context.Context, commit, tree string) (*workspace.BuildError, error) {
	if !g.Builds {
		return nil, nil
	}
	if err := g.Workspace.Checkout(ctx, commit, tree); err != nil {
		return nil, err
	}
	_, err := g.Workspace.Shell(ctx, ":", g.Timeout, io.Discard)
	if failure, ok := errors.AsType[*workspace.BuildError](err); ok {
		return failure, nil
	}
	return nil, err
}

// CannotStart says which of some checks opens with a program that the checkout in a workspace does not have, if any does.
func CannotStart(ctx context.Context, w Workspace, checks []string) string {
	asked := map[string]bool{}
	for _, check := range checks {
		calls := shell.Calls(check)
		if len(calls) == 0 {
			continue
		}
		if program := calls[0].Words[0]; !asked[program] && strings.HasPrefix(check, program) && !strings.ContainsAny(program, "/$`~*") {
			asked[program] = true
			if exit, err := w.Shell(ctx, "command -v "+suggest.ShellWord(program), 0, io.Discard); err == nil && exit.Code != 0 {
				return "the check `" + check + "` cannot start, since sh knows no " + program
			}
		}
	}
	return ""
}
