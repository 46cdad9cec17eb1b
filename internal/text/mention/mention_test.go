package mention_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/text/mention"
)

var useNames = []string{"names", "cites", "needs", "writes", "creates", "changes", "removes"}

func describe(mentions []mention.Mention) string {
	var said []string
	for _, m := range mentions {
		said = append(said, useNames[m.Use]+" "+m.Text)
	}
	return strings.Join(said, ", ")
}

func TestUses(t *testing.T) {
	for text, want := range map[string]string{
		"Create `a/b.go` and `a/c.go`":                            "creates a/b.go, creates a/c.go",
		"**Step 2: Create `a/b.go`**":                             "creates a/b.go",
		"Create the user store in src/user_store.go":              "creates src/user_store.go",
		"Create a helper in src/util.go":                          "writes src/util.go",
		"Create or update `a/b.go`":                               "writes a/b.go",
		"Create the following tests in a/b_test.go":               "writes a/b_test.go",
		"Modify: `a/b.go:10-20`":                                  "changes a/b.go",
		"Add an update handler in a/b.go":                         "writes a/b.go",
		"Add a flag and update **a/b.go**":                        "changes a/b.go",
		"Update `a/b.go` if it exists":                            "writes a/b.go",
		"Remove the cache from a/b.go; delete a/c.go":             "changes a/b.go, removes a/c.go",
		"Rename `a/b.go` → `a/c.go`":                              "removes a/b.go, writes a/c.go",
		"Store links in a/b.go per contracts/x.md":                "writes a/b.go, cites contracts/x.md",
		"Keep one row per user in a/b.go":                         "writes a/b.go",
		"Add a route (see docs/api.md) to a/b.go":                 "cites docs/api.md, writes a/b.go",
		"Write a/b.go, based on the existing pattern in `a/c.go`": "writes a/b.go, cites a/c.go",
		"Do not modify `a/b.go`":                                  "cites a/b.go",
		"Import the type from `a/b.ts`":                           "needs a/b.ts",
		"Export the type from `a/b.ts`":                           "names a/b.ts",
		"`a/b.go` (new)":                                          "creates a/b.go",
		"`a/b.go` (new retry logic)":                              "names a/b.go",
		"`a/b.go` - update handler":                               "names a/b.go",
		"| `a/b.go` | Modified | Adds a flag |":                   "changes a/b.go",
		"Define `LinkStore` using `sql.DB`":                       "creates LinkStore, needs sql.DB",
		"Run `pytest tests/a.py`":                                 "needs pytest tests/a.py, names tests/a.py",
		"Edit app/(shop)/[id]/page.tsx and `game/player.gd`":      "changes app/(shop)/[id]/page.tsx, changes game/player.gd",
		"Node.js, https://x.dev/a.html, tests/*.test.ts, ~/.a.md": "",
		"An unclosed ` tick before a/b.go":                        "names a/b.go",
	} {
		if got := describe(mention.All(text)); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestTree(t *testing.T) {
	drawing := "app/\n├── [id]/\n│   └── page.tsx  # NEW\n│\n├── store.ts  # Modified: adds expiry\n└── util.ts\ntests/\n└── a.ts (unchanged)\n"
	want := "creates app/[id]/page.tsx, changes app/store.ts, names app/util.ts, cites tests/a.ts"
	if got := describe(mention.Tree(drawing)); got != want {
		t.Errorf("got %s", got)
	}
}

func TestLabel(t *testing.T) {
	for label, want := range map[string]mention.Use{
		"**New files:**": mention.Creates, "Files to modify": mention.Changes, "Files to create/modify": mention.Writes,
		"New and changed files": mention.Writes, "Files not changed": mention.Cites, "Update flow": mention.Names,
	} {
		if got := mention.Label(label); got != want {
			t.Errorf("%s: got %s", label, useNames[got])
		}
	}
}

func FuzzMentionsLieInTheText(f *testing.F) {
	f.Add("Create `a/(b)/[c].ts` (new) per ``x.md``\n├── a/\n│ └── b.go")
	f.Fuzz(func(t *testing.T, text string) {
		for _, m := range slices.Concat(mention.All(text), mention.Tree(text)) {
			if m.Text == "" || m.Start > m.End || m.End > len(text) {
				t.Fatalf("%+v", m)
			}
		}
	})
}
