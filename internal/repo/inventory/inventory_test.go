package inventory_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"example.com/specvise/internal/repo/inventory"
	"example.com/specvise/internal/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

func TestFiles(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, dir, ".gitignore", "gen/\n", "a b.go", "", "gen/x.go", "", "new.go", "")
	if files := inventory.New(dir).Files(); files != nil {
		t.Errorf("outside a repository: %q", files)
	}
	testenv.Sh(t, dir, `git init -q && git add "a b.go" && git update-index --add --cacheinfo 160000,1111111111111111111111111111111111111111,lib`)
	inv := inventory.New(dir)
	if got := slices.Sorted(slices.Values(inv.Files())); !slices.Equal(got, []string{".gitignore", "a b.go", "lib", "new.go"}) {
		t.Errorf("files: %q", got)
	}
	if got := inv.Unlisted([]string{"lib/y.go", "library/y.go", "gen/z.go", "z.go"}); !slices.Equal(got, []string{"lib/y.go", "gen/z.go"}) {
		t.Errorf("unlisted: %q", got)
	}
}

func TestTargets(t *testing.T) {
	for _, c := range []struct{ runner, file, text, want string }{
		{"npm", "web/package.json", `{"scripts": {"test": "x", "db:seed": "y"}}`, "[db:seed test] true"},
		{"npm", "package.json", `{"scripts":`, "[] false"},
		{"make", "Makefile", "CC := cc\nURL = a:b\nall test: dep\n\techo a: b\n# no: rule\n", "[all test] true"},
		{"make", "Makefile", "include common.mk\nall:\n", "[] false"},
		{"make", "Makefile", "test-%:\n", "[] false"},
		{"just", "justfile", "v := '1'\nalias t := test\n@test name='a': build\n  echo b:\n", "[t test] true"},
		{"just", "justfile", "mod docs\n", "[] false"},
	} {
		dir := t.TempDir()
		testenv.Write(t, dir, c.file, c.text)
		testenv.Sh(t, dir, "git init -q")
		if got := fmt.Sprint(inventory.New(dir).Targets(c.runner)); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}
