package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/spec"
)

// checkout is a repository in which a test types commands.
type checkout struct {
	t   *testing.T
	dir string
	env []string
}

func newCheckout(t *testing.T) checkout {
	t.Helper()
	work := t.TempDir()
	env, err := testenv.Vars(work, "specvise")
	must(t, err)
	c := checkout{t, filepath.Join(work, "répo 1"), append(env, "WORK="+work, "AGENT=sh "+sharedFile(t, "agent.sh"))}
	must(t, os.Mkdir(c.dir, 0o755))
	c.sh("git init -q")
	return c
}

// sh returns what a script prints. A command that fails ends the test.
func (c checkout) sh(script string) string {
	c.t.Helper()
	cmd := exec.CommandContext(c.t.Context(), "sh", "-ec", script)
	var log strings.Builder
	cmd.Dir, cmd.Env, cmd.Stderr = c.dir, c.env, &log
	out, err := cmd.Output()
	if err != nil {
		c.t.Fatalf("%s: %v\n%s%s", script, err, out, &log)
	}
	return string(out)
}

func sharedText(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(sharedFile(t, name))
	must(t, err)
	return string(data)
}

// editByEveryCommand returns the spec, the task list and the list that a run commits.
// The feature's files are symlinks to private files.
func editByEveryCommand(t *testing.T, save func(string) string) []string {
	t.Helper()
	c := newCheckout(t)
	flawed := strings.NewReplacer("Each task leaves", "Each café leaves", "first note.\n", "first note. <!-- specvise-ignore vague/unmeasured: gone -->\n",
		"## Rollback\nNot applicable: reverting the commit removes the note.\n\n", "").Replace(sharedText(t, "spec.md"))
	testenv.Write(t, c.dir, "store/a.txt", save(flawed), "store/b.txt", save(strings.Replace(sharedText(t, "tasks.md"), "first", "café", 1)),
		"../answers.yaml", save("rollback.undo: When the release is reverted, the café shall keep every note.\n"))
	c.sh(`chmod 600 store/a.txt; chmod 750 store/b.txt
		mkdir -p 'specs/my nötes'; cd 'specs/my nötes'; ln -s ../../store/a.txt spec.md; ln -s ../../store/b.txt tasks.md; cd ../..
		f='specs/my nötes'
		specvise lint "$f" --fix || test $? = 1
		specvise interview "$f" --answers ../answers.yaml
		specvise task edit "$f" T2 --title 'Write the naïve note'
		specvise plan "$f" --update --yes
		specvise approve "$f" --yes
		git add -A; git commit -qm Plan
		specvise run "$f" --task T1 --agent-cmd "$AGENT" --reviews none
		test -L "$f/spec.md"; test -L "$f/tasks.md"`)
	branch := strings.TrimSpace(c.sh(`git for-each-ref --format='%(refname)' refs/heads/specvise`))
	if got := c.sh("git diff --summary HEAD " + branch + " -- ':!*specvise.record'"); got != " create mode 100644 T1.txt\n" {
		t.Errorf("the run changed a mode or a link:\n%s", got)
	}
	for name, want := range map[string]os.FileMode{"a.txt": 0o600, "b.txt": 0o750} {
		info, err := os.Stat(filepath.Join(c.dir, "store", name))
		must(t, err)
		if info.Mode() != want {
			t.Errorf("%s has mode %v, want %v", name, info.Mode(), want)
		}
	}
	return []string{c.sh("cat store/a.txt"), c.sh("cat store/b.txt"), c.sh("git show " + branch + ":store/b.txt")}
}

func TestSavedFormSurvivesEveryCommand(t *testing.T) {
	clean := editByEveryCommand(t, asIs)
	for _, edit := range []string{"first note.\n", "the café shall keep", "naïve", "Covers: R4", "[x] **T1**"} {
		if !strings.Contains(strings.Join(clean, ""), edit) {
			t.Fatalf("no command wrote %q:\n%s", edit, clean)
		}
	}
	for _, w := range encodings {
		t.Run(w.name, func(t *testing.T) {
			t.Parallel()
			for i, got := range editByEveryCommand(t, w.save) {
				if want := w.save(clean[i]); got != want {
					t.Errorf("got  %q\nwant %q", got, want)
				}
			}
		})
	}
}

// specEdits each change a feature's spec or task list, if it has one.
var specEdits = map[string]func(*spec.Feature) []spec.Edit{
	"add a requirement": func(f *spec.Feature) []spec.Edit {
		return one(f.Spec.AddRequirement(spec.Draft{Lens: spec.Rollback, Title: "Undo", Text: "The server shall undo it.", When: "asked", Then: "it is undone"}))
	},
	"add a constraint": func(f *spec.Feature) []spec.Edit {
		return one(f.Preamble().AddConstraint("Add no table.", []string{"db/**"}))
	},
	"rule out":     func(f *spec.Feature) []spec.Edit { return one(f.Preamble().AddToSection("Out of scope", "- Faxes.")) },
	"waive a lens": func(f *spec.Feature) []spec.Edit { return one(f.Preamble().Waive(spec.Errors, "it takes no input.")) },
	"add a task": onLastTask(func(t *spec.Task) []spec.Edit {
		edit, _ := t.Place.Doc.AddTask(nil, "Write the manual", []string{"Files: `manual.md`"})
		return one(edit)
	}),
	"add a bullet":   onLastTask(func(t *spec.Task) []spec.Edit { return one(t.AddBullets("Check: `make manual`")) }),
	"set a bullet":   onLastTask(func(t *spec.Task) []spec.Edit { return t.SetBullets("Kind", "Kind: verify") }),
	"retitle a task": onLastTask(func(t *spec.Task) []spec.Edit { return one(t.Retitle("Write the manual")) }),
	"remove a task":  onLastTask(func(t *spec.Task) []spec.Edit { return one(t.Remove()) }),
	"tick a task":    onLastTask(func(t *spec.Task) []spec.Edit { return t.Tick(true) }),
}

func one(edit spec.Edit) []spec.Edit { return []spec.Edit{edit} }

func onLastTask(edit func(*spec.Task) []spec.Edit) func(*spec.Feature) []spec.Edit {
	return func(f *spec.Feature) []spec.Edit {
		if len(f.Tasks) == 0 {
			return nil
		}
		return edit(f.Tasks[len(f.Tasks)-1])
	}
}

func TestSavedSpecsTakeEditsAsCleanOnes(t *testing.T) {
	eachSample(t, func(t *testing.T, s sample) {
		t.Helper()
		edited := func(save func(string) string) map[string]string {
			f, err := spec.Load(s.write(t, t.TempDir(), save))
			must(t, err)
			models := map[string]string{}
			for name, edit := range specEdits {
				if edits := edit(f); len(edits) > 0 {
					doc := edits[0].Place.Doc
					content, err := doc.Apply(edits...)
					must(t, err)
					changed, err := f.With(doc.Path, content)
					must(t, err)
					models[name] = untyped(modelOf(changed))
				}
			}
			return models
		}
		clean := edited(asIs)
		for _, w := range slices.Concat(invisibles, typings) {
			got := edited(w.save)
			for name, want := range clean {
				same(t, w.name+": "+name, want, got[name])
			}
		}
	})
}

func TestSavedImageStaysOutOfBriefs(t *testing.T) {
	c := newCheckout(t)
	data := strings.Repeat("iVBORw0KGgo+TBD/AAAANSUh", 1<<17)
	text := strings.Replace(sharedText(t, "spec.md"), "first note.", "first note like ![this](data:image/png;base64,"+data+").", 1)
	testenv.Write(t, c.dir, "specs/notes/spec.md", text+"\n[image1]: <data:image/png;base64,"+data+">\n")
	brief := c.sh(`specvise lint specs/notes --fail-on info; specvise plan specs/notes; specvise approve specs/notes --yes
		git add -A; git commit -qm Plan
		specvise run specs/notes --task T1 --agent-cmd "$AGENT"; cat "$WORK"/briefs/*`)
	if !strings.Contains(brief, "first note like ![this](data:image/png;base64,...).") || len(brief) > 50_000 {
		t.Errorf("the output and the briefs, of %d bytes, start:\n%.3000s", len(brief), brief)
	}
}
