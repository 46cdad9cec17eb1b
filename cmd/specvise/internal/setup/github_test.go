package setup

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"example.com/specvise/internal/testenv"
)

// .ci/actions runs the workflows under act. These tests hold them to what act does not enforce.

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

type workflow struct {
	Permissions, Env map[string]string
	Jobs             map[string]struct {
		Permissions map[string]string
		Steps       []step
	}
}

type step struct {
	Uses, Run string
	With, Env map[string]string
}

func readWorkflow(t *testing.T, name string) (w workflow) {
	t.Helper()
	content, err := githubFiles.ReadFile("github/workflows/" + name)
	if err == nil {
		err = yaml.Unmarshal(content, &w)
	}
	if err != nil || len(w.Jobs) == 0 {
		t.Fatalf("%s has no jobs: %v", name, err)
	}
	return w
}

func TestOnlyPushMayWriteAndOnlyBuildHasSecrets(t *testing.T) {
	for _, name := range []string{"specvise-build.yml", "specvise-check.yml"} {
		w := readWorkflow(t, name)
		if len(w.Permissions) != 1 || w.Permissions["contents"] != "read" || usesSecret(w.Env) {
			t.Errorf("%s gives every job %v and %v", name, w.Permissions, w.Env)
		}
		for id, job := range w.Jobs {
			if id != "push" && job.Permissions != nil {
				t.Errorf("%s has the permissions %v", id, job.Permissions)
			}
			for i, s := range job.Steps {
				switch {
				case strings.Contains(s.Run, "${{"):
					t.Errorf("%s, step %d, puts an expression into a script", id, i)
				case id != "build" && usesSecret(s.Env):
					t.Errorf("%s, step %d, has a secret", id, i)
				case id != "push" && strings.HasPrefix(s.Uses, "actions/checkout") && s.With["persist-credentials"] != "false":
					t.Errorf("%s leaves its token on the disk", id)
				case strings.Contains(s.Run, "specvise ") && (id == "push" || s.Env["GH_TOKEN"] != ""), id == "push" && strings.HasPrefix(s.Uses, "./"):
					t.Errorf("%s, step %d, runs the repository's code with a token", id, i)
				}
			}
		}
	}
}

func usesSecret(env map[string]string) bool {
	for _, value := range env {
		if strings.Contains(value, "secrets.") {
			return true
		}
	}
	return false
}

func TestGitIsLentTheToken(t *testing.T) {
	t.Setenv("LEND_TOKEN", readWorkflow(t, "specvise-build.yml").Env["LEND_TOKEN"])
	t.Setenv("GH_TOKEN", "dummy")
	got := testenv.Sh(t, t.TempDir(), `echo url=https://example.com | git -c "$LEND_TOKEN" credential fill`)
	if !strings.Contains(got, "username=x-access-token\npassword=dummy") {
		t.Errorf("git was given:\n%s", got)
	}
}

func TestPushMovesOnlyTheRunsRefs(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("needs bash")
	}
	steps := readWorkflow(t, "specvise-build.yml").Jobs["push"].Steps
	script := steps[slices.IndexFunc(steps, func(s step) bool { return strings.Contains(s.Run, "git push") })].Run
	for _, c := range []struct{ name, refspecs, wantOutput, wantRefs string }{
		{"the branch and kept work", "$new:refs/heads/specvise/f $new:refs/specvise/f/T2 :refs/specvise/f/T1", "", "main old, f new, T2 new,"},
		{"nothing", "", "", "main old, f tip, T1 tip,"},
		{"another branch", "$new:refs/specvise/f/T2 $new:refs/heads/main", "not the run's", "main old, f tip, T1 tip,"},
		{"deleting the branch", ":refs/heads/specvise/f", "not the run's", "main old, f tip, T1 tip,"},
		{"a branch that has moved", "$old:refs/heads/specvise/f :refs/specvise/f/T1", "The push was refused", "main old, f tip, T1 tip,"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			testenv.Sh(t, dir, `git init -q --bare remote; git init -q; git remote add origin "$PWD/remote"; mkdir landed
				commit() { git commit -q --allow-empty -m $1 && git rev-parse HEAD; }
				old=$(commit old) tip=$(commit tip) new=$(commit new)
				git push -q origin $old:refs/heads/main $tip:refs/heads/specvise/f $tip:refs/specvise/f/T1
				git pack-objects -q --stdout </dev/null >landed/objects.pack
				for refspec in `+c.refspecs+`; do echo $refspec; done >landed/refspecs`)
			push := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", script)
			push.Dir, push.Env = dir, append(os.Environ(), "RUNNER_TEMP="+dir, "SPECVISE_RUN_BRANCH=specvise/f")
			output, err := push.CombinedOutput()
			if (err != nil) != (c.wantOutput != "") || !strings.Contains(string(output), c.wantOutput) {
				t.Errorf("got %v, want %q:\n%s", err, c.wantOutput, output)
			}
			refs := testenv.Sh(t, filepath.Join(dir, "remote"), `git for-each-ref --format='%(refname:lstrip=-1) %(subject),'`)
			if got := strings.Join(strings.Fields(refs), " "); got != c.wantRefs {
				t.Errorf("the remote has %q, want %q", got, c.wantRefs)
			}
		})
	}
}
