package executor

import (
	"io"
	"path/filepath"
	"strconv"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/internal/workspace"
)

// desk is where one task at a time is worked on: a workspace for the agent, and another for the gate.
type desk struct {
	workspace *workspace.Workspace
	gate      *gate.Gate
}

func (t *tenure) newDesk(n int) *desk {
	at := func(name string) *workspace.Workspace {
		return workspace.At(t.repo, filepath.Join(t.scratch, name+strconv.Itoa(n)))
	}
	return &desk{workspace: at("agent"), gate: &gate.Gate{
		Repo: t.repo, Workspace: at("gate"), Timeout: t.config.Run.CheckTimeout, Owner: t.owner, Started: t.started, Log: io.Discard,
	}}
}
