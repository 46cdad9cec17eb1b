package workspace

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/glob"
	"example.com/specvise/internal/proc/shell"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/toolchain"
)

var siblingPath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)(?:=> |use |^\s|path ?= ?["']|(?:file|link):|-e )\.\./([\w.-]+)`)
})

// siblings names the folders beside a project that its manifests depend on.
func siblings(root string) (names []string) {
	entries, _ := os.ReadDir(root) // a folder that cannot be read fails its checkout
	for _, e := range entries {
		if toolchain.IsSetting(e.Name()) && e.Type().IsRegular() && !toolchain.IsGenerated(e.Name()) {
			text, _ := os.ReadFile(filepath.Join(root, e.Name()))
			for _, m := range siblingPath().FindAllSubmatch(text, -1) {
				names = distinct.Append(names, string(m[1]))
			}
		}
	}
	return names
}

// Included lists the ignored files that .worktreeinclude says a new checkout needs.
func Included(ctx context.Context, repo *git.Repo) []string {
	if !exists(filepath.Join(repo.Root, ".worktreeinclude")) {
		return nil
	}
	files, _ := repo.List(ctx, "ls-files", "-z", "--others", "--ignored", "--directory", "--exclude-from=.worktreeinclude")
	return files
}

// CheckNeeds finds what a workspace would lack, without running a command of the project's.
func CheckNeeds(ctx context.Context, repo *git.Repo, c *config.Config) (warnings []string, _ error) {
	for _, command := range c.Setup {
		if shell.LeavesRunning(command) {
			return nil, fault.At(c.Path(), c.LineOf(command), "the setup command `"+command+"` starts a process in the background, which ends when setup does",
				"list it under `services`, without the &").WithKind(fault.Waiting)
		}
	}
	for _, name := range siblings(repo.Root) {
		if !exists(filepath.Join(filepath.Dir(repo.Root), name)) {
			return nil, fault.New("this project depends on ../"+name+", which is not there", "check it out beside the project").WithKind(fault.Waiting)
		}
	}
	lacking := slices.DeleteFunc(Included(ctx, repo), func(file string) bool { return glob.Any(c.Copy, strings.TrimSuffix(file, "/")) })
	if len(lacking) > 0 {
		warnings = append(warnings, ".worktreeinclude lists these, and no workspace has them until `copy` in the config does too: "+listed(lacking))
	}
	hook, _ := repo.Hook(ctx, "pre-commit")
	script, _ := os.ReadFile(hook) // most repositories have none
	isOurs := strings.Count(strings.TrimSpace(string(script)), "\n") <= 1 && strings.Contains(string(script), "specvise lint")
	if len(script) > 0 && !isOurs && !strings.Contains(strings.Join(c.Keep, " "), "pre-commit") {
		warnings = append(warnings, "a task's commit does not go through "+hook+"; commit that script and list it under `keep`, where it finds the task's work staged")
	}
	return warnings, nil
}
