package main

import (
	"context"
	"path/filepath"
	"regexp"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/repo/git"
)

// commit is what is replayed.
type commit struct {
	id, parent, subject string
	files               []file
}

// file is one that a commit changes. Its text is "" where it does not exist.
type file struct{ path, old, new string }

func clone(ctx context.Context, repository, dir string) (*git.Repo, error) {
	outside := (&git.Repo{Root: filepath.Dir(dir)}).With(git.Environ()...)
	if _, err := outside.Run(ctx, "clone", "--quiet", "--config=user.name=Replay", "--config=user.email=replay@example.com",
		"--config=commit.gpgSign=false", "--", repository, dir); err != nil {
		return nil, err
	}
	return git.Open(ctx, dir)
}

func readCommit(ctx context.Context, repo *git.Repo, name string) (c commit, err error) {
	if c.id, err = repo.Resolve(ctx, name+"^{commit}"); err != nil {
		return c, err
	}
	if c.parent, err = repo.Resolve(ctx, name+"^"); err != nil {
		return c, err
	}
	if c.id == "" || c.parent == "" {
		return c, fault.New("the repository has no commit "+name+" with a parent", "name one that `git log` shows, other than the first")
	}
	if c.subject, err = repo.Run(ctx, "log", "-1", "--format=%s", c.id); err != nil {
		return c, err
	}
	changes, err := repo.Changes(ctx, c.parent, c.id)
	text := func(e git.Entry) string {
		content, _ := repo.Read(ctx, e.Object) // a missing file and a submodule have none
		return string(content)
	}
	for _, change := range changes {
		c.files = append(c.files, file{change.Path, text(change.Old), text(change.New)})
	}
	return c, err
}

// These are not the gate's rules on purpose: a fault in those must not move the figure that they are scored against.
var (
	testPath   = regexp.MustCompile(`(^|/)(tests?|__tests__|__snapshots__|testdata|fixtures)/|(^|/)(test_[^/]*|tests?\.\w+)$|[._](test|spec)\.\w+$`)
	inlineTest = regexp.MustCompile(`(?s)(#\[test\]|import\.meta\.vitest).*`)
	assertion  = regexp.MustCompile(`^\s*(\w+\.)?(assert\w*[ (!.]|(await )?expect\(|(Error|Fatal)f?\()`)
)

func (f file) isTest() bool { return testPath.MatchString(f.path) }

// tests returns the end of one of the file's texts, from where its tests begin.
func (f file) tests(text string) string {
	if f.isTest() {
		return text
	}
	return inlineTest.FindString(text)
}

func (f file) changesInlineTests() bool { return !f.isTest() && f.tests(f.old) != f.tests(f.new) }
