package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/testenv"
	"example.com/specvise/spec"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// inRepository moves into a repository whose one commit has the feature f, and then runs a script.
func inRepository(t *testing.T, script string) *git.Repo {
	t.Helper()
	t.Chdir(t.TempDir())
	testenv.Write(t, ".", "f/spec.md", "committed\n", "f/tasks.md", "committed\n", config.FileName, "keep: [committed]\n")
	testenv.Sh(t, ".", "git init -q; git add .; git commit -qm One; "+script)
	return must(git.Open(t.Context(), "."))
}

func contents(f *spec.Feature) string {
	var files []string
	for _, file := range f.Files {
		files = append(files, filepath.Base(file)+"="+strings.TrimSpace(string(f.Bytes(file))))
	}
	slices.Sort(files)
	return strings.Join(files, " ")
}

func seenThrough(o Overlay, feature string) string {
	loader := o.Loader()
	return contents(must(loader.Read(must(loader.Locate(feature)))))
}

func TestEachVersionOfAFeature(t *testing.T) {
	const committed = "spec.md=committed tasks.md=committed"
	for _, c := range []struct{ name, script, disk, index, commit, changed string }{
		{"clean", "", committed, committed, committed, ""},
		{
			"edited after staging", "echo staged >f/spec.md; git add f; echo edited >f/spec.md",
			"spec.md=edited tasks.md=committed", "spec.md=staged tasks.md=committed", committed, "spec.md",
		},
		{
			"staged empty", ": >f/spec.md; git add f; echo edited >f/spec.md",
			"spec.md=edited tasks.md=committed", "spec.md= tasks.md=committed", committed, "spec.md",
		},
		{"untracked", "echo new >f/design.md", "design.md=new " + committed, committed, committed, ""},
		{"deleted", "rm f/tasks.md", "spec.md=committed", committed, committed, ""},
		{"deletion staged", "git rm -q --cached f/tasks.md", committed, "spec.md=committed", committed, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			repo := inRepository(t, c.script)
			if got := contents(must(FromDisk("f")).Feature); got != c.disk {
				t.Errorf("the disk has %q, want %q", got, c.disk)
			}
			index := must(ReadIndex(t.Context(), "."))
			if got := seenThrough(index.Overlay, "f"); got != c.index {
				t.Errorf("the index has %q, want %q", got, c.index)
			}
			if got := strings.TrimPrefix(strings.Join(index.Changed, " "), absolute("f")+string(filepath.Separator)); got != c.changed {
				t.Errorf("the next commit changes %q, want %q", got, c.changed)
			}
			head := must(FromCommit(t.Context(), repo, "HEAD", "f", "f"))
			if got := contents(head.Feature); got != c.commit {
				t.Errorf("the commit has %q, want %q", got, c.commit)
			}
			if got, want := head.IsOnDisk("f"), c.disk == c.commit; got != want {
				t.Errorf("IsOnDisk is %v, want %v", got, want)
			}
		})
	}
}

func TestAHookSeesItsOwnIndex(t *testing.T) {
	inRepository(t, "cp .git/index .git/next; echo next >f/spec.md; GIT_INDEX_FILE=.git/next git add f; echo edited >f/spec.md")
	t.Setenv("GIT_INDEX_FILE", ".git/next")
	if got := seenThrough(must(ReadIndex(t.Context(), ".")).Overlay, "f"); got != "spec.md=next tasks.md=committed" {
		t.Errorf("the index has %q", got)
	}
}

func TestUnsaved(t *testing.T) {
	inRepository(t, "")
	for _, c := range []struct {
		file    string
		content []byte
		want    string
	}{
		{"f/spec.md", []byte("typed"), "spec.md=typed tasks.md=committed"},
		{"f/spec.md", nil, "spec.md= tasks.md=committed"},
		{"new/spec.md", []byte("typed"), "spec.md=typed"},
	} {
		if got := seenThrough(Unsaved(c.file, c.content), c.file); got != c.want {
			t.Errorf("%s as %q gives %q, want %q", c.file, c.content, got, c.want)
		}
	}
}

func TestACommitHasItsOwnConfigAndLock(t *testing.T) {
	repo := inRepository(t, "echo 'keep: [edited]' >"+config.FileName)
	disk := must(FromDisk("f"))
	lock := approval.New(disk.Feature, disk.Config, "medium", [][]string{})
	testenv.Write(t, ".", approval.Path(disk.Feature.Layout), string(lock.Bytes()))
	testenv.Sh(t, ".", "git add .; git commit -qm Two; rm -r f")
	for _, c := range []struct {
		revision, keep string
		hasLock        bool
	}{{"HEAD~", "committed", false}, {"HEAD", "edited", true}} {
		b := must(FromCommit(t.Context(), repo, c.revision, "f", "f"))
		if b.Config.Keep[0] != c.keep || (b.Lock != nil) != c.hasLock {
			t.Errorf("%s keeps %q and has the lock %v", c.revision, b.Config.Keep, b.Lock)
		}
	}
	if _, err := FromDisk("f"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a feature that is gone gives %v", err)
	}
}

func TestACommittedSymlinkIsFollowedInTheCommit(t *testing.T) {
	repo := inRepository(t, "echo linked >real.txt; ln -sf ../real.txt f/spec.md; git add .; git commit -qm Two; echo edited >real.txt")
	if got := contents(must(FromCommit(t.Context(), repo, "HEAD", "f", "f")).Feature); got != "spec.md=linked tasks.md=committed" {
		t.Errorf("the commit has %q", got)
	}
}
