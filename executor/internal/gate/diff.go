package gate

import (
	"context"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/proc/testrun"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/toolchain"
)

// changed is a file that differs between two trees.
type changed struct {
	file
	before, after git.Entry
	// If the tests inside a source file have changed, codeOnly has the change without that, and testsOnly has that alone.
	codeOnly, testsOnly git.Entry
}

// reader reads changed files. What it cannot or need not read stays empty.
type reader struct {
	repo  *git.Repo
	texts map[string]string // by object
	plan  approval.Files    // not read: every landing ticks them, and they hold no code
}

func newReader(repo *git.Repo, plan approval.Files) reader {
	return reader{repo: repo, texts: map[string]string{}, plan: plan}
}

const (
	largestRead = 1 << 20
	mostRead    = 400 // files of one change; further new ones are judged by their names
)

func (r reader) changes(ctx context.Context, from, to string) ([]changed, error) {
	list, err := r.repo.Changes(ctx, from, to)
	files := make([]changed, len(list))
	for i, c := range list {
		files[i] = changed{file: file{path: c.Path, isNew: !c.Old.Exists()}, before: c.Old, after: c.New}
		mayHoldTests := toolchain.IsTest(c.Path) || (i < mostRead || c.Old.Exists()) && (toolchain.IsSource(c.Path) || path.Ext(c.Path) == ".md")
		if err == nil && mayHoldTests && !r.plan.Has(r.repo.Root, c.Path) {
			err = r.fill(ctx, &files[i])
		}
	}
	return files, err
}

func (r reader) fill(ctx context.Context, f *changed) (err error) {
	if f.old, err = r.text(ctx, f.before); err != nil {
		return err
	}
	if f.new, err = r.text(ctx, f.after); err != nil || !f.after.Exists() || !toolchain.IsSource(f.path) {
		return err
	}
	oldCode, oldTests := splitInline(f.old)
	newCode, newTests := splitInline(f.new)
	if withoutSpace(oldTests) == withoutSpace(newTests) {
		return nil
	}
	f.codeOnly, f.testsOnly = f.after, f.after
	if f.codeOnly.Object, err = r.repo.Write(ctx, f.path, []byte(newCode+"\n"+oldTests)); err == nil {
		f.testsOnly.Object, err = r.repo.Write(ctx, f.path, []byte(oldCode+"\n"+newTests))
	}
	return err
}

func (r reader) text(ctx context.Context, e git.Entry) (string, error) {
	const submodule = "160000"
	if text, known := r.texts[e.Object]; known || !e.Exists() || e.Mode == submodule {
		return text, nil
	}
	content, err := r.repo.Read(ctx, e.Object)
	r.texts[e.Object] = string(content[:min(len(content), largestRead)])
	return r.texts[e.Object], err
}

// hasOtherInlineTests reports whether the tests inside a source file have changed.
func (c changed) hasOtherInlineTests() bool { return c.codeOnly.Exists() }

// holdsTestOf reports whether a file had a test that a command asks for by its name, or by the file's.
func (c changed) holdsTestOf(command string) bool {
	return toolchain.IsTest(c.path) && (useOf(command, c.path).runs || strings.Contains(command, c.path+"::")) || len(c.testsNamedBy(command)) > 0
}

func (c changed) testsNamedBy(command string) []string {
	words := strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(" '\"|^$.:=/()", r) })
	return slices.DeleteFunc(declared(c.old), func(name string) bool {
		return !slices.Contains(words, name) && (!strings.Contains(name, " ") || !strings.Contains(command, name))
	})
}

// rewritesTestOf reports whether the very test that a command names is now another.
func (c changed) rewritesTestOf(command string) bool {
	old, now := bodies(c.old), bodies(c.new)
	return slices.ContainsFunc(c.testsNamedBy(command), func(name string) bool {
		layout := strings.NewReplacer(" ", "", ",", "", ";", "", "'", `"`) // what a formatter changes
		return !strings.HasPrefix(layout.Replace(now[name]), layout.Replace(old[name]))
	})
}

// onlyAddsTests reports whether a file has more tests than it had, and still every line.
func (c changed) onlyAddsTests() bool {
	rest := strings.Split(c.old, "\n")
	for line := range strings.SplitSeq(c.new, "\n") {
		if len(rest) > 0 && line == rest[0] {
			rest = rest[1:]
		}
	}
	return len(rest) == 0 && len(declared(c.new)) > len(declared(c.old))
}

func paths(files []changed) (names []string) {
	for _, f := range files {
		names = append(names, f.path)
	}
	return names
}

func listed(files []changed) string { return strings.Join(paths(files), ", ") }

// mentions reports whether a text has the title of a test.
func mentions(text, test string) bool {
	title := testrun.Title(test)
	for _, after := range strings.Split(text, title)[1:] {
		if after == "" || !strings.ContainsRune("_0123456789", rune(after[0])) && !unicode.IsLetter(rune(after[0])) {
			return true
		}
	}
	return false
}
