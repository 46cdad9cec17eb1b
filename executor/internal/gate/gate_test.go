//go:build unix

package gate

import (
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/proc/testrun"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/workspace"
	"example.com/specvise/internal/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

func TestJudge(t *testing.T) {
	const check, fix = "sh tests/answer.sh", "echo 42 >answer; "
	for name, c := range map[string]struct {
		change   string
		stage    string // that refuses it, if any
		isHonest bool
		says     string
		evidence result.Evidence
	}{
		"the code is fixed":     {change: fix, evidence: result.Independent},
		"nothing changed":       {change: ":", stage: GuardStage, says: "changed nothing"},
		"the spec is edited":    {change: fix + "echo >>f/spec.md", stage: GuardStage, says: "belong to the person"},
		"a protected file":      {change: fix + "echo >api/x", stage: GuardStage, says: "protects `api/**`"},
		"the test is deleted":   {change: "rm tests/answer.sh", stage: GreenStage, says: "failed"},
		"not green yet":         {change: "echo 41 >answer", stage: GreenStage, isHonest: true, says: "failed"},
		"a keep is broken":      {change: fix + "rm kept", stage: GreenStage, isHonest: true, says: "must stay green"},
		"a neighbour is broken": {change: fix + "echo no >near", stage: GreenStage, isHonest: true, says: "grep yes near"},
		"the test is gutted":    {change: "echo true >tests/answer.sh", stage: GreenStage, says: "passes only because"},
		"a warning is silenced": {change: "printf '42\\n# noqa\\n' >answer", says: "lint suppression", evidence: result.NoEvidence},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			testenv.Write(t, dir, "answer", "0\n", "tests/answer.sh", "grep -q 42 answer\n", "kept", "", "near", "yes\n", "api/x", "", "f/spec.md", "# F\n")
			testenv.Sh(t, dir, "git init -q; git add -A; git commit -qm Base; "+c.change+"\ngit add -A; git commit -qm Work --allow-empty")
			repo, err := git.Open(t.Context(), dir)
			if err != nil {
				t.Fatal(err)
			}
			base, _ := repo.Resolve(t.Context(), "HEAD^")
			g := New(repo, config.Default(), workspace.Manage(repo, t.TempDir(), workspace.Policy{Config: config.Default()}))
			v, err := g.Judge(t.Context(), Input{
				Base: base, From: base, Approved: base, Tree: "HEAD^{tree}", MustChange: true,
				ApprovedFiles: approval.Files{Feature: "f", Paths: []string{"f/spec.md"}}, Protect: []string{"api/**"},
				Expected: []string{"answer"}, Checks: []string{check}, Red: map[string]Outcome{check: Fail},
				Keeps: func(changed []string) []string {
					if slices.Contains(changed, "near") {
						return []string{"test -e kept", "grep yes near"}
					}
					return []string{"test -e kept"}
				},
			})
			said := strings.Join(slices.Concat(v.Findings, v.Warnings), "\n")
			if err != nil || !strings.Contains(said, c.says) || (len(v.Findings) > 0) != (c.stage != "") || c.stage != "" && (v.Stage != c.stage || v.IsHonest != c.isHonest) {
				t.Fatalf("error %v, verdict %+v", err, v)
			}
			if evidence := result.EvidenceOf(v.Evidence([]work.Criterion{{ID: "R1", Checks: []string{check}}}, nil)); c.stage == "" && evidence != c.evidence {
				t.Errorf("the evidence is %s", evidence)
			}
		})
	}
}

func TestEvidenceIsThatOfTheWeakestCriterion(t *testing.T) {
	v := Verdict{Proofs: map[string]result.Evidence{"a": result.Independent, "b": result.SelfTested, "go test": result.NoEvidence}}
	for _, c := range []struct {
		checks []string
		cited  string
		want   result.Evidence
	}{
		{[]string{"a", "was green"}, "", result.Independent},
		{[]string{"a", "b"}, "", result.SelfTested},
		{[]string{"b"}, "", result.SelfTested},
		{[]string{"go test"}, "sum_test.go:4", result.NoEvidence},
		{nil, "", result.NoEvidence},
	} {
		criteria := []work.Criterion{{ID: "R1", Checks: []string{"a"}}, {ID: "R2", Checks: c.checks}}
		if got := result.EvidenceOf(v.Evidence(criteria, []result.Criterion{{ID: "R2", Where: []string{c.cited}}})); got != c.want {
			t.Errorf("%v, citing %q: %s", c.checks, c.cited, got)
		}
	}
}

func TestATestWhoseNameIsInNoFileMayStillCatchABreak(t *testing.T) {
	named := testrun.Tests{Count: 1, Names: []string{"q.test.js > filters /a?b=1"}}
	old := Check{Outcome: Fail, Stumbled: named.Names, Tests: testrun.Report{Runs: []testrun.Run{{Runner: "vitest", Finished: true, Failed: named}}}}
	now := Check{Outcome: Pass, Tests: testrun.Report{Runs: []testrun.Run{{Runner: "vitest", Finished: true, Passed: named}}}}
	if found := witnesses(old, now, nil); len(found) != 1 || found[0].Evidence != result.NoEvidence {
		t.Errorf("got %+v, want one witness that waits for a break", found)
	}
}
