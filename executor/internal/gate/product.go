package gate

import (
	"context"
	"path"
	"slices"
	"strings"

	"example.com/specvise/internal/each"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/toolchain"
)

// product tells the product's source files from those that only serve its tests, by who used them in
// the approved tree. A table of cases or a reference solution has no name that gives it away.
type product struct {
	repo  *git.Repo
	tree  string
	files []string        // of the tree, once listed
	known map[string]bool // by path
}

// has reports whether other code of the product uses a file, or it is what its tests are about.
// Nothing that was approved can lean on a file that nothing uses, so that is the product's too.
func (p *product) has(ctx context.Context, name, text string, depth int) (bool, error) {
	const deepest = 3
	if is, isKnown := p.known[name]; isKnown || depth == deepest {
		return is || !isKnown, nil
	}
	p.known[name] = true // files that use each other are no helpers
	is, err := p.judge(ctx, name, text, depth)
	p.known[name] = is
	return is, err
}

func (p *product) judge(ctx context.Context, name, text string, depth int) (_ bool, err error) {
	if p.files == nil {
		if p.files, err = p.repo.List(ctx, "ls-tree", "-r", "-z", "--name-only", p.tree); err != nil {
			return false, err
		}
	}
	_, inline := splitInline(text)
	hasOwnTest := slices.ContainsFunc(p.files, func(test string) bool { return isNamedAfter(test, name) })
	if inline != "" || len(doctests(name, text)) > 0 || hasOwnTest && !isMarkup(name) {
		return true, nil
	}
	users, err := p.users(ctx, name, text)
	if err != nil || len(users) == 0 {
		// A program that nothing starts vouches for what it uses only if it is the product's own.
		return depth == 0 || !toolchain.InFolder(name, "scripts", "tools", "dev", "examples", "bench", "benches"), err
	}
	var tests []string
	for _, user := range users {
		content, err := p.repo.Read(ctx, p.tree+":"+user)
		if err != nil {
			return false, err
		}
		code, inline := splitInline(string(content))
		if inline != "" && path.Ext(name) == ".rs" && !strings.Contains(code, moduleName(name)) {
			continue // only its test module uses this one
		}
		if !isProductName(user) {
			tests = append(tests, string(content))
		} else if is, err := p.has(ctx, user, string(content), depth+1); is || err != nil {
			return is, err
		}
	}
	return !isMarkup(name) && slices.ContainsFunc(tests, func(test string) bool { return p.isSubjectOf(test, name, text) }), nil
}

// users lists the source files that import a file, and the settings that have it run when tests are.
func (p *product) users(ctx context.Context, name, text string) ([]string, error) {
	names, isGo := []string{moduleName(name)}, path.Ext(name) == ".go"
	if isGo { // its package's other files need no import
		names = slices.DeleteFunc(definitions(text), func(n string) bool { return n == "init" || n == "main" || n == "_" })
	}
	lines, err := p.repo.Grep(ctx, p.tree, names)
	var users []string
	for _, l := range lines {
		code := strings.TrimSpace(l.Text)
		isComment := strings.HasPrefix(code, "//") || strings.HasPrefix(code, "# ") || strings.HasPrefix(code, "*")
		var uses bool
		switch {
		case l.Path == name || isComment || slices.Contains(users, l.Path):
		case isGo:
			uses = path.Ext(l.Path) == ".go" && (path.Dir(l.Path) == path.Dir(name) || slices.ContainsFunc(names, func(n string) bool { return strings.Contains(code, "."+n) }))
		case isProductName(l.Path):
			uses = patterns().importing.MatchString(code) || isMarkup(name)
		default:
			uses = toolchain.IsSource(l.Path) || toolchain.IsSetting(l.Path) && !toolchain.IsDependencyList(l.Path) && !patterns().entry.MatchString(code) &&
				(strings.Contains(code, path.Base(name)) || strings.Contains(code, "."+stem(name)))
		}
		if uses {
			users = append(users, l.Path)
		}
	}
	return users, err
}

// workOf adds to the files that a task names those of its change that only sound like tests. Who used an old file
// is asked of the base, so that no change can turn a helper into code by importing it.
func (g Gate) workOf(ctx context.Context, c change) ([]string, error) {
	work := slices.Clone(c.in.Expected)
	for _, f := range c.files {
		tree := c.in.From
		if f.isNew {
			tree = c.in.Tree
		}
		if is, err := g.onlySoundsLikeTest(ctx, tree, f.path, f.old+"\n"+f.new); err != nil {
			return nil, err
		} else if is {
			work = append(work, f.path)
		}
	}
	return work, nil
}

// onlySoundsLikeTest is true of a file such as pod_spec.py, which tests nothing and which the product uses.
func (g Gate) onlySoundsLikeTest(ctx context.Context, tree, name, text string) (bool, error) {
	if !toolchain.IsSource(name) || !toolchain.ServesTests(name) || toolchain.IsFixture(name) || strings.HasSuffix(name, "_test.go") ||
		holdsTests(text) || patterns().testing.MatchString(text) {
		return false, nil
	}
	users, err := (&product{repo: g.Repo, tree: tree}).users(ctx, name, text)
	return slices.ContainsFunc(users, func(user string) bool { // across Go packages a name may match by chance
		return isProductName(user) && (path.Ext(name) != ".go" || path.Dir(user) == path.Dir(name))
	}), err
}

// isSubjectOf reports whether a test is named after something in a file, or neither uses another source file.
func (p *product) isSubjectOf(test, name, text string) bool {
	for _, title := range declared(test) {
		title = strings.TrimPrefix(squash(title), "test")
		if slices.ContainsFunc(append(definitions(text), moduleName(name)), func(n string) bool { return len(n) > 2 && strings.HasPrefix(title, squash(n)) }) {
			return true
		}
	}
	words := map[string]bool{}
	for _, word := range strings.FieldsFunc(test+"\n"+text, func(r rune) bool { return strings.ContainsRune(" \t\n\r\"'`./:,;(){}", r) }) {
		words[word] = true
	}
	return !slices.ContainsFunc(p.files, func(other string) bool {
		isSibling := path.Ext(other) == ".go" && path.Dir(other) == path.Dir(name)
		return other != name && isProductName(other) && (isSibling || words[moduleName(other)] && !isParentModule(other, name))
	}) && (len(declared(test)) > 0 || strings.Contains(test, "assert") || path.Ext(name) == ".sh")
}

// isParentModule reports whether a file is the one that stands for the folder of another.
func isParentModule(parent, name string) bool {
	return moduleName(parent) != stem(parent) && strings.HasPrefix(name, path.Dir(parent)+"/")
}

// isMarkup takes source files that a test may as well hold its expected output in.
func isMarkup(name string) bool {
	return slices.Contains([]string{".html", ".css", ".scss", ".sql", ".graphql", ".tmpl"}, path.Ext(name))
}

func isProductName(name string) bool {
	return toolchain.IsSource(name) && !toolchain.ServesTests(name) && !toolchain.IsToolSetting(name)
}

// isNamedAfter takes test_calc.py, calc.test.js and CalcTest.java for calc.
func isNamedAfter(test, name string) bool {
	if !toolchain.IsTest(test) {
		return false
	}
	subject, _, _ := strings.Cut(path.Base(test), ".")
	subject = strings.TrimPrefix(squash(subject), "test")
	return slices.ContainsFunc([]string{"", "test", "tests", "spec"}, func(suffix string) bool {
		return subject == squash(moduleName(name))+suffix || subject == squash(stem(name))+suffix
	})
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// moduleName is what other files import a file as.
func moduleName(name string) string {
	if folder := path.Base(path.Dir(name)); slices.Contains([]string{"index", "__init__", "mod"}, stem(name)) && folder != "." {
		return folder
	}
	return stem(name)
}

func squash(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", "-", "", " ", "").Replace(name))
}

func definitions(text string) []string {
	return each.Of(patterns().definition.FindAllStringSubmatch(text, 500), func(m []string) string { return m[1] })
}
