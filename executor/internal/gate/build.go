package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"example.com/specvise/internal/repo/workspace"
)

// runOn runs one command on a tree, with nothing left of the command before. If the tree does not
// build, the check fails with the build's output.
func (g Gate) runOn(ctx context.Context, r request) (Check, error) {
	if err := r.checkout(ctx, r.commit, r.tree); err != nil {
		return Check{}, err
	}
	check, err := g.run(ctx, r)
	if failure, ok := errors.AsType[*workspace.BuildError](err); ok {
		fmt.Fprintln(cmp.Or(g.Log, io.Discard), failure)
		return Check{Command: r.command, Outcome: Fail, Output: failure.Error(), Status: failure.Exit.Code, Unbuilt: true}, nil
	}
	return check, err
}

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
