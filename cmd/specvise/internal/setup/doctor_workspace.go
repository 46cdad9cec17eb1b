package setup

import (
	"context"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/proc/shell"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/workspace"
)

// workspaceChecks is what a run's preflight finds, as far as that takes none of the repository's commands.
func workspaceChecks(ctx context.Context, repo *git.Repo, c *config.Config) (checks []Check) {
	head, err := repo.Resolve(ctx, "HEAD")
	if err != nil || head == "" {
		return []Check{{"workspace", Warning, "there is no commit to check out", "commit your files"}}
	}
	scratch := workspace.NewScratch()
	defer scratch.Remove()
	warnings, err := workspace.Manage(repo, scratch.Dir, workspace.Policy{Config: config.Default()}).Inspect(ctx, head)
	if err == nil {
		err = workspace.CheckCommands(ctx, repo, slices.Concat(c.Build, c.Keep))
	}
	if err == nil {
		var lacking []string
		lacking, err = workspace.CheckNeeds(ctx, repo, c)
		warnings = append(warnings, lacking...)
	}
	checks = append(checks, FromError("workspace", "a fresh checkout matches its commit", err))
	for _, warning := range warnings {
		checks = append(checks, Check{Name: "workspace", Status: Warning, Detail: warning})
	}
	installs := workspace.Installs(repo.Root)
	if i := slices.IndexFunc(installs, func(i workspace.Install) bool { return !i.IsEditable }); i >= 0 {
		checks = append(checks, Check{"workspace", Warning, "checks may test the copy of this project that " + installs[i].Record + " records", workspace.InstallHint})
	} else if len(installs) > 0 {
		checks = append(checks, Check{Name: "workspace", Status: OK, Detail: "the editable install in " + installs[0].Record + " is redirected to each workspace"})
	}
	return checks
}

func testsCheck(ctx context.Context, c *config.Config) Check {
	for i, command := range slices.Concat(c.Setup, c.Build, c.Keep) {
		program := missingProgram(ctx, c.Root, command)
		if program == "" {
			continue
		}
		check := Check{"tests", Problem, "`" + command + "` needs " + program + ", which is not installed", "install it, or add a setup command that does"}
		comesAfterSetup := min(i, len(c.Setup)+len(c.Build)) > 0 || len(c.Copy) > 0 && strings.Contains(program, "/")
		if comesAfterSetup || !strings.HasPrefix(command, program) {
			check.Status, check.Hint = Warning, "install it, unless an earlier command provides it"
		}
		return check
	}
	if len(c.Keep) == 0 {
		return Check{"tests", Warning, "no keep command guards the rest of the project, or gives evidence where a spec has no check", "run `specvise init`"}
	}
	return Check{Name: "tests", Status: OK, Detail: strings.Join(c.Keep, "; ")}
}

// missingProgram returns the first program of a command line that the shell does not know, or "".
func missingProgram(ctx context.Context, root, command string) string {
	for _, call := range shell.Calls(command) {
		program := call.Words[0]
		if strings.ContainsAny(program, "$`~*") {
			continue
		}
		find := exec.CommandContext(ctx, "sh", "-c", `case $0 in */*) test -x "$0" ;; *) command -v "$0" ;; esac`, program)
		if find.Dir = filepath.Join(root, call.Dir); find.Run() != nil && find.ProcessState != nil {
			return program
		}
	}
	return ""
}
