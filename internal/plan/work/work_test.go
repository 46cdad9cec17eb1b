package work

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/plan/tasksize"
	"example.com/specvise/internal/testenv"
	"example.com/specvise/spec"
)

const (
	native   = "---\nspecvise: 1\n---\n"
	specText = native + "# Notes\n\n## Requirements\n- **R1** It shall save a note.\n  - Check: `saves`\n- **R2** It shall list notes.\n\n" +
		"## Constraints\n- **C1** The API stays.\n  - Keep: `api`\n"
	taskList = native + "# Tasks\n\n- [ ] **T1** Open the store\n  - Covers: R1\n- [ ] **T2** Write to it\n  - Covers: R1\n" +
		"- [ ] **T3** List it\n  - Covers: R2\n  - Needs: T1\n  - Check: `lists`\n- [ ] **T4** Tidy up\n"
)

func feature(t *testing.T, files ...string) *spec.Feature {
	t.Helper()
	dir := t.TempDir()
	testenv.Write(t, dir, files...)
	f, err := spec.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func planOf(t *testing.T, done ...string) *Plan {
	t.Helper()
	f := feature(t, "spec.md", specText, "tasks.md", taskList)
	p, err := NewPlan(f, Group(f, "", tasksize.Limits{Criteria: 9, Files: 9}, false), done)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestGroup(t *testing.T) {
	const three = "- [ ] T001 Add a\n- [ ] T002 Add b\n- [ ] T003 Add c\n"
	const nested = "- [ ] 1. Store\n  - [ ] 1.1 Add a\n  - [ ]* 1.2 Add b\n- [ ] 2. Screen\n  - [ ] 2.1 Add c\n"
	for _, c := range []struct {
		name, list   string
		most         int
		withOptional bool
		want         string
	}{
		{"our tasks stay apart", taskList, 9, false, "[[T1] [T2] [T3] [T4]]"},
		{"a phase is packed", "## Phase 1: Store\n" + three + "## Phase 2: Screen\n- [ ] T004 Add d\n", 9, false, "[[T001 T002 T003] [T004]]"},
		{"up to the limit", "## Phase 1: Store\n" + three, 2, false, "[[T001 T002] [T003]]"},
		{"done is not packed with open", "## Phase 1: Store\n" + strings.Replace(three, "[ ]", "[x]", 1), 9, false, "[[T001] [T002 T003]]"},
		{"a failing test stays with its code", "## Phase 1: Store\n" + strings.Replace(three, "Add a", "Write a failing test", 1), 1, false, "[[T001 T002] [T003]]"},
		{"optional tasks are left out", nested, 9, false, "[[1.1] [2.1]]"},
		{"or packed by parent", nested, 9, true, "[[1.1 1.2] [2.1]]"},
	} {
		f := feature(t, "tasks.md", c.list)
		if got := fmt.Sprint(Group(f, "", tasksize.Limits{Criteria: c.most, Files: 9}, c.withOptional)); got != c.want {
			t.Errorf("%s: %s, want %s", c.name, got, c.want)
		}
	}
}

func TestSplitPoint(t *testing.T) {
	for _, c := range []struct {
		titles []string
		want   int
	}{
		{[]string{"Add a"}, 0},
		{[]string{"Add a", "Add b", "Add c", "Add d"}, 2},
		{[]string{"Write a failing test", "Add a"}, 0},
		{[]string{"Add a", "Write a failing test", "Add b", "Add c"}, 3},
	} {
		list := []byte("## Phase 1: Store\n")
		for i, title := range c.titles {
			list = fmt.Appendf(list, "- [ ] T%03d %s\n", i+1, title)
		}
		if got := SplitPoint(feature(t, "tasks.md", string(list)).Tasks); got != c.want {
			t.Errorf("%q parts at %d, want %d", c.titles, got, c.want)
		}
	}
}

func TestACriterionIsDueWithTheLastOpenUnitThatCoversIt(t *testing.T) {
	for _, c := range []struct {
		unit string
		done []string
		want string
	}{
		{"T1", nil, "judged [T1] checks [] needs []"},
		{"T2", nil, "judged [R1[saves]] checks [saves] needs [T1]"},
		{"T1", []string{"T2"}, "judged [R1[saves]] checks [saves] needs []"},
		{"T3", nil, "judged [R2[lists]] checks [lists] needs [T1]"},
		{"T4", nil, "judged [T4] checks [] needs []"},
	} {
		u, err := planOf(t, c.done...).Unit(c.unit)
		if err != nil {
			t.Fatal(err)
		}
		var judged, needs []string
		for _, criterion := range u.Judged() {
			judged = append(judged, criterion.ID+strings.TrimPrefix(fmt.Sprint(criterion.Checks), "[]"))
		}
		for _, needed := range u.Needs {
			needs = append(needs, needed.TaskIDs()...)
		}
		if got := fmt.Sprint("judged ", judged, " checks ", u.Checks(), " needs ", needs); got != c.want || !slices.Equal(u.Keeps, []string{"api"}) {
			t.Errorf("%s with %v done: %s, keeps %v; want %s", c.unit, c.done, got, u.Keeps, c.want)
		}
	}
}

func TestWhatChangesATasksHash(t *testing.T) {
	hash := func(edit *strings.Replacer) string {
		f := feature(t, "spec.md", edit.Replace(specText), "tasks.md", edit.Replace(taskList))
		return TaskHash(f, f.Task("T1"))
	}
	before := hash(strings.NewReplacer())
	for _, c := range []struct {
		old, new string
		changes  bool
	}{
		{"[ ]", "[x]", false}, {"\n", "\r\n", false}, {"list notes", "sort notes", false}, {"Tidy up", "Clean up", false},
		{"Open the store", "Open a store", true}, {"save a note", "save two notes", true}, {"`saves`", "`true`", true},
	} {
		if changed := hash(strings.NewReplacer(c.old, c.new)) != before; changed != c.changes {
			t.Errorf("%q to %q: the hash changed: %v", c.old, c.new, changed)
		}
	}
	if Hash("ab", "c") == Hash("a", "bc") {
		t.Error("the hash does not keep texts apart")
	}
}

func TestMissingTasks(t *testing.T) {
	p := planOf(t)
	_, unknown := p.Unit("T9")
	_, gone := NewPlan(p.Feature, [][]string{{"T9"}}, nil)
	for want, err := range map[string]error{
		"there is no task T9": unknown, "the approved task T9 is not": gone, "has no tasks": CheckHasTasks(feature(t, "spec.md", specText)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
