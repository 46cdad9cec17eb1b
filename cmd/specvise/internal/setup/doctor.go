package setup

import (
	"context"
	"fmt"
	"os/exec"
	"strings"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/proc/sandbox"
	"example.com/specvise/internal/repo/git"
)

// The statuses of a Check.
const (
	OK      = "ok"
	Warning = "warning"
	Problem = "problem" // a run cannot start
)

// Check is one thing that a run needs.
type Check struct {
	Name   string `json:"name"`
	Status string `json:"status"`
	Detail string `json:"detail"`
	Hint   string `json:"hint"`
}

// FromError words an error as a problem, or else says that all is well.
func FromError(name, fine string, err error) Check {
	if err == nil {
		return Check{Name: name, Status: OK, Detail: fine}
	}
	detail, hint, _ := strings.Cut(err.Error(), "\n  hint: ")
	return Check{name, Problem, detail, hint}
}

// Diagnose looks at what every run in a folder needs. It starts no agent and none of the repository's commands.
func Diagnose(ctx context.Context, dir string) []Check {
	_, err := exec.LookPath("sh")
	checks := []Check{FromError("shell", "sh is on the PATH", err)}
	repo, err := git.Open(ctx, dir)
	if err != nil {
		checks = append(checks, FromError("git", "", err))
	} else {
		checks = append(checks, gitVersion(ctx, repo), identity(ctx, repo))
	}
	c, err := config.Load(dir)
	checks = append(checks, FromError("config", "valid", err))
	if err != nil {
		return checks
	}
	checks = append(checks, testsCheck(ctx, c), agentCheck(c), SandboxCheck(ctx, c))
	if repo == nil {
		return checks
	}
	return append(checks, workspaceChecks(ctx, repo, c)...)
}

func gitVersion(ctx context.Context, repo *git.Repo) Check {
	var major, minor int
	version, _ := repo.Run(ctx, "version")
	if _, err := fmt.Sscanf(version, "git version %d.%d", &major, &minor); err != nil || major == 2 && minor < 38 || major < 2 {
		return Check{"git", Problem, version, "install git 2.38 or later"}
	}
	return Check{Name: "git", Status: OK, Detail: version}
}

func identity(ctx context.Context, repo *git.Repo) Check {
	committer, err := repo.Committer(ctx)
	if err != nil {
		return Check{"committer", Problem, "git does not know who you are", "set user.name and user.email with `git config`"}
	}
	return Check{Name: "committer", Status: OK, Detail: committer}
}

// SandboxCheck recommends the sandbox where it works. That there is none is a problem only if the config asks for it.
func SandboxCheck(ctx context.Context, c *config.Config) Check {
	_, err := sandbox.New(ctx, sandbox.Rules{})
	check := FromError("sandbox", "agents and checks are confined", err)
	switch {
	case c.Sandbox.IsOn():
	case c.Sandbox.Enabled != nil:
		check = Check{Name: "sandbox", Status: OK, Detail: "off, so agents and checks run with your rights"}
	case err == nil:
		check = Check{"sandbox", Warning, "agents and checks cannot write your checkout, but have your other rights", "pass --sandbox, or set `sandbox: {enabled: true}` in the config"}
	default:
		check.Status, check.Detail, check.Hint = OK, "none, so agents and checks run with your rights ("+check.Detail+")", ""
	}
	return check
}

func agentCheck(c *config.Config) Check {
	if choice := c.AgentFor(agent.Implement); choice.IsSet() {
		_, err := agent.New(choice)
		return FromError("agent", strings.TrimSpace(choice.Name+" "+choice.Command), err)
	}
	if installed := agent.Installed(); len(installed) > 0 {
		return Check{"agent", Warning, "none is chosen; installed: " + strings.Join(installed, ", "), "pass --agent NAME, or set `agent` in the config"}
	}
	return Check{"agent", Warning, "none of " + strings.Join(agent.Names(), ", ") + " is installed", "install one, or pass --agent-cmd CMD"}
}
