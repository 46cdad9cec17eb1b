// Package consult asks an agent about a repository, outside any run. The agent works in a
// throwaway copy, so whatever it edits is lost.
package consult

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/proc/sandbox"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/workspace"
)

// Call is one question to an agent.
type Call struct {
	Agent   agent.Agent
	Role    agent.Role
	Attempt int
	Brief   string
	// Files are laid over the copy, by their paths from its root: text that is not saved, or that git ignores.
	Files map[string][]byte
}

// ReplyError is a call that ended without a usable reply.
type ReplyError struct{ agent.Result }

func (e *ReplyError) Error() string { return "the agent did not finish: " + e.Detail }

// Ask returns the agent's reply, checked against the schema of its role.
func Ask[T any](ctx context.Context, c *config.Config, call Call) (reply T, err error) {
	scratch := workspace.NewScratch()
	defer scratch.Remove()
	home := scratch.Dir
	req := agent.Request{Role: call.Role, Attempt: max(call.Attempt, 1), Brief: call.Brief, Timeout: c.Run.AttemptTimeout, Owner: scratch.Owner}
	if err := copyOf(ctx, c, home, &req); err != nil {
		return reply, err
	}
	// Nothing is approved yet, so the repository's config adds no right to the guard or the sandbox.
	box, err := workspace.OpenSandbox(ctx, c.Approved(nil), filepath.Join(c.Root, ".git"))
	if err := cmp.Or(err, lay(req.Dir, call.Files)); err != nil {
		return reply, err
	}
	if box != nil {
		req.Confine, req.State = box.Cell(sandbox.Rules{Writable: []string{home}}, true), agent.StateOf("")
	}
	reply, result, err := agent.Ask[T](ctx, agent.Patient{Agent: call.Agent, Pauses: agent.Backoff[:1]}, req, fmt.Sprintf("reply-%s", call.Role), false)
	if err == nil && result.Failure != "" {
		err = &ReplyError{result}
	}
	return reply, err
}

// lay writes nothing through a symlink that leads out of the copy. The agent finds what the link leads to.
func lay(dir string, files map[string][]byte) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return fault.File(dir, err)
	}
	defer root.Close()
	for path, content := range files {
		if root.MkdirAll(filepath.Dir(path), 0o755) != nil {
			continue
		}
		_ = root.Remove(path)
		if err := root.WriteFile(path, content, 0o644); err != nil {
			return fault.File(filepath.Join(dir, path), err)
		}
	}
	return nil
}

// copyOf lays out the user's files as they are now, committed or not. Without a repository the folder is empty.
func copyOf(ctx context.Context, c *config.Config, home string, req *agent.Request) error {
	if err := os.MkdirAll(home, 0o755); err != nil {
		return fault.File(home, err)
	}
	if req.Dir, req.Env = home, git.Environ(); !config.IsRepository(c.Root) {
		return nil
	}
	repo, err := git.Open(ctx, c.Root)
	if err != nil {
		return err
	}
	head, tree, err := repo.WorkingTree(ctx)
	if err != nil {
		return err
	}
	w := workspace.Manage(repo, home, workspace.Policy{IsAlone: true})
	req.Dir, req.Env, req.Secrets, req.Brief = w.Dir(), w.Environ(), workspace.FindSecrets(ctx, repo, c.Copy), brief.Relative(req.Brief, repo.Root)
	return w.Checkout(ctx, head, tree)
}
