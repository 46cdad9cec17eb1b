package setup

import (
	"bytes"
	"context"
	"embed"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/specvise/internal/repo/git"
)

//go:embed github
var githubFiles embed.FS

// GitHubSetup is the file, from the repository's root, in which the user says how the workflows install things.
const GitHubSetup = ".github/actions/specvise-setup/action.yml"

// WriteGitHub writes the workflows for GitHub Actions and the action that they share. It replaces no file.
func WriteGitHub(ctx context.Context, root string) (files []File, err error) {
	repo, err := git.Open(ctx, root)
	if err != nil {
		return nil, err
	}
	const usualBranches = "[main, master]"
	branches := usualBranches
	if ref, err := repo.Run(ctx, "symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"); err == nil {
		// Git allows these two in a name, and GitHub reads them as a pattern's.
		name := strings.NewReplacer("+", `\+`, "!", `\!`).Replace(strings.TrimPrefix(ref, "refs/remotes/origin/"))
		branches = "[" + strconv.Quote(name) + "]"
	}
	err = fs.WalkDir(githubFiles, "github", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, _ := githubFiles.ReadFile(name) // what is embedded can always be read
		file, err := create(filepath.Join(root, "."+name), bytes.Replace(content, []byte(usualBranches), []byte(branches), 1))
		if err == nil {
			files = append(files, file)
		}
		return err
	})
	return files, err
}
