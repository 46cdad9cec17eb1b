package config

import (
	"os"
	"reflect"
	"testing"
	"time"

	"example.com/specvise/internal/plan/tasksize"
	"example.com/specvise/internal/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

func TestTheStoredConfigIsReadWhole(t *testing.T) {
	data, err := os.ReadFile(testenv.Stored(t, "v1/checkout/"+FileName))
	if err != nil {
		t.Fatal(err)
	}
	got, err := Parse("root", data)
	if err != nil {
		t.Fatal(err)
	}
	want := Default()
	want.Root, want.Source, want.RepositoryAgents = "root", data, []string{"sh adviser.sh", "sh agent.sh"}
	want.Include, want.Exclude, want.Copy = []string{"notes/*.md"}, []string{"notes/old.md"}, []string{".env"}
	want.Keep, want.Setup = []string{"test -f .specvise.yaml"}, []string{"test -d specs"}
	want.Granularity, want.Limits = tasksize.Coarse, map[tasksize.Granularity]tasksize.Limits{tasksize.Coarse: {Criteria: 3, Files: 9}}
	want.Run.Attempts, want.Run.Reviews, want.Run.MaxCost, want.Run.MaxTokens = 2, []string{"spec"}, 12.5, 9_000_000
	want.Run.AttemptTimeout, want.Run.CheckTimeout, want.Run.SilenceTimeout = 20*time.Minute, 90*time.Second, 5*time.Minute
	want.Lint.FailOn, want.Lint.Rules = "warning", map[string]string{"vague/loophole": "error"}
	want.Lint.Overrides = []Override{{Paths: []string{"notes/**"}, Rules: map[string]string{"vague/*": "info"}}}
	want.Lint.Words, want.Lint.Glossary, want.Lint.Packs = []string{"synergistic"}, []string{"fast lane"}, []string{"team/pack.yaml"}
	want.Windows, want.Questions = map[string]int{"default": 100_000}, []string{"team/questions.yaml"}
	want.Agent = Choice{Command: "sh agent.sh", Model: "small"}
	want.Roles = map[Role]Choice{"interview": {Name: "acp", Command: "sh adviser.sh"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}
