package review

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/testenv"
	"example.com/specvise/spec"
)

func TestVerify(t *testing.T) {
	outside := t.TempDir()
	root := filepath.Join(outside, "repo")
	testenv.Write(t, outside, "notes.txt", "words from elsewhere\n")
	testenv.Write(t, root,
		"specs/a/spec.md", "# Café\r\n\r\n- A link shall expire\r\n  after 30 days.\r\n- 链接在三十天之后\r\n过期失效。\r\n",
		"store.go", "package store\n\nconst lifetimeInDays = 60\n", ".git/config", "words from elsewhere\n", "blob", "words from\x00elsewhere")
	for link, target := range map[string]string{"out.txt": "../notes.txt", "up": "..", "alias.md": "specs/a/spec.md"} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Skip(err)
		}
	}
	t.Chdir(root)
	f, err := spec.Load(filepath.Join("specs", "a"))
	if err != nil {
		t.Fatal(err)
	}
	const main = "specs/a/spec.md"
	wrapped, code := quote{main, "expire after  30 days"}, quote{"store.go", "lifetimeInDays = 60"}
	elsewhere := func(path string) []quote { return []quote{{path, "words from elsewhere"}} }
	for name, c := range map[string]struct {
		kind   string
		quotes []quote
		want   string // where it is reported, or why it is dropped
	}{
		"wrapped":              {gap, []quote{wrapped}, `spec.md:3:16 "expire\n  after 30 days"`},
		"wrapped in Chinese":   {gap, []quote{{main, "三十天之后过期失效"}}, "spec.md:5:6"},
		"the feature is first": {contradiction, []quote{code, wrapped}, "spec.md:3:16"},
		"only code":            {"repository", []quote{code}, "store.go:3:7"},
		"a link inside":        {gap, []quote{{"./alias.md", wrapped.Text}}, "spec.md:3:16"},
		"one of two invented":  {gap, []quote{wrapped, {main, "expire after 60 days"}}, "does not say"},
		"in another file":      {gap, []quote{{"store.go", wrapped.Text}}, "does not say"},
		"another case":         {gap, []quote{{main, "a LINK shall expire"}}, "does not say"},
		"none":                 {gap, nil, "quotes nothing"},
		"blank":                {gap, []quote{{main, " \n         "}}, "too short"},
		"one word":             {gap, []quote{{main, "shall"}}, "too short"},
		"one side":             {contradiction, []quote{wrapped}, "two different places"},
		"overlapping":          {contradiction, []quote{wrapped, {main, "link shall expire"}}, "two different places"},
		"one file, two names":  {contradiction, []quote{wrapped, {"alias.md", wrapped.Text}}, "two different places"},
		"from the feature":     {gap, []quote{{"spec.md", wrapped.Text}}, "not a path in"},
		"above the root":       {gap, elsewhere("../notes.txt"), "not a path in"},
		"absolute":             {gap, elsewhere(filepath.Join(outside, "notes.txt")), "not a path in"},
		"a link out":           {gap, elsewhere("out.txt"), "not a path in"},
		"a folder link out":    {gap, elsewhere("up/notes.txt"), "not a path in"},
		"git's own":            {gap, elsewhere(".git/config"), "not a path in"},
		"a folder":             {gap, elsewhere("specs"), "not a text file"},
		"binary":               {gap, elsewhere("blob"), "not a text file"},
	} {
		result := verify(&config.Config{Root: root}, f, reply{Findings: []claim{{Kind: c.kind, Problem: "Wrong", Quotes: c.quotes}}})
		got := result.Dropped
		for _, kept := range result.Findings {
			got = append(got, fmt.Sprintf("%s:%d:%d %q", kept.Place.Doc.Path, kept.Place.Line(), kept.Place.Column(), kept.Place.Source()))
		}
		if len(got) != 1 || !strings.Contains(got[0], c.want) {
			t.Errorf("%s: got %q, want %s", name, got, c.want)
		}
	}
}

func TestBriefNamesWhatDoesNotFit(t *testing.T) {
	s := &subject{paths: []string{"design.md", "tasks.md"}, shown: map[string]string{"design.md": strings.Repeat("a long design ", 1000), "tasks.md": "a short list"}}
	got := s.brief(1000, "")
	if strings.Contains(got, "a long design") || !strings.Contains(got, "`design.md`\n\nThere is no room") || !strings.Contains(got, "a short list") {
		t.Error(got)
	}
}
