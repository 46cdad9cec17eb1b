package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/proc"
	"example.com/specvise/internal/testenv"
	"example.com/specvise/internal/testenv/modelserver"
)

// agentRig is one real agent program, a repository and a scripted model server.
type agentRig struct {
	name, bin, home, repo string
	env                   []string
	server                *modelserver.Server
}

// requireIsolation skips the test unless it was asked for, and refuses to run where a program could reach a real service.
func requireIsolation(t *testing.T) {
	t.Helper()
	if os.Getenv("SPECVISE_REAL_AGENTS") == "" {
		t.Skip("runs real agent programs; see .ci/run")
	}
	interfaces, err := net.Interfaces()
	if err != nil || len(interfaces) != 1 || interfaces[0].Flags&net.FlagLoopback == 0 {
		t.Fatalf("refusing to run outside a network namespace that has only loopback: %v, %v", interfaces, err)
	}
	if !filepath.IsAbs(testenv.NPMBin()) {
		t.Fatal("SPECVISE_NPM_BIN must name the folder of the pinned programs")
	}
}

func newAgentRig(t *testing.T, name string, script modelserver.Script) *agentRig {
	t.Helper()
	dir := t.TempDir()
	r := &agentRig{name: name, bin: filepath.Join(dir, "bin"), home: filepath.Join(dir, "home"), repo: filepath.Join(dir, "repo")}
	vars, err := testenv.Vars(dir, "specvise", "node", "bwrap")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(filepath.Join(testenv.NPMBin(), name), filepath.Join(r.bin, name)); err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(r.repo, os.DirFS(filepath.Join("..", "..", "examples", "wordcount"))); err != nil {
		t.Fatal(err)
	}
	r.server = modelserver.Start(t, name, script)
	r.env = slices.Concat(vars, r.server.Point(t, name, r.home))
	r.sh(t, "git init -q; git add -A; git commit -qm Start")
	return r
}

func (r *agentRig) sh(t *testing.T, line string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", line)
	cmd.Dir, cmd.Env = r.repo, r.env
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", line, err, out)
	}
	return string(out)
}

// call runs the adapter without the rest of specvise.
func (r *agentRig) call(t *testing.T, model string, req agent.Request) agent.Result {
	t.Helper()
	chosen := agent.Program(r.name, filepath.Join(r.bin, r.name), model) // so that no other copy can be found
	log := &proc.Excerpt{Limit: 3000}
	req.Brief, req.Dir, req.Env, req.Timeout, req.Log = "# Task T1 of a test\n", r.repo, r.env, 90*time.Second, log
	req.Say = func(line string) { t.Log(line) }
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(log)
		}
	})
	result, err := chosen.Run(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestRealAgentsBuildTheExample(t *testing.T) {
	requireIsolation(t)
	for _, name := range agent.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			briefs := t.TempDir()
			var r *agentRig
			r = newAgentRig(t, name, modelserver.Script{
				Answer: "Done.\n```json\n{\"summary\": \"Built through the adapter.\", \"issues\": []}\n```",
				Tools: func(brief string) modelserver.Tools {
					if !strings.HasPrefix(brief, "# Task T") { // a reviewer
						return modelserver.Tools{Command: "ls"}
					}
					var task string
					_, err := fmt.Sscanf(brief, "# Task %s of", &task)
					if err == nil {
						err = os.WriteFile(filepath.Join(briefs, task), []byte(brief), 0o644)
					}
					if err != nil {
						t.Errorf("the brief did not arrive: %v", err)
					}
					// The work depends on writing to the user's cache, as a build does.
					return modelserver.Tools{Command: fmt.Sprintf(
						"touch %s/.cache/built && cat %s/%s | env SPECVISE_ROLE=implement SPECVISE_TASK=%[3]s SPECVISE_REPLY=/dev/null sh agent.sh",
						r.home, briefs, task)}
				},
			})
			r.sh(t, "specvise plan specs/top-words --granularity fine; specvise approve specs/top-words --yes; git add -A; git commit -qm Approve")
			run := "specvise run specs/top-words --attempts 1 --attempt-timeout 90s --agent " + name
			out := r.sh(t, run+" --task T1 --reviews quality --sandbox; "+run+" --task T2 --reviews quality; "+run+" --reviews none")
			if !strings.Contains(out, "4 of 4 tasks done") || !strings.Contains(r.server.TakeRequests(), "# Quality review") {
				t.Fatal(out)
			}
			r.sh(t, "git merge -q specvise/top-words; go test -tags top ./...")
		})
	}
}

// The writer is given the same script, which shows that it is the role that stops the reviewer.
func TestRealAgentsWriteOnlyInRolesThatMay(t *testing.T) {
	requireIsolation(t)
	models := map[string]string{"claude": "claude-haiku-4-5", "codex": "gpt-5.5", "gemini": "gemini-3.8-flash", "opencode": "anthropic/claude-opus-4-5"}
	for _, name := range agent.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const reply = `{"issues": []}`
			var r *agentRig
			r = newAgentRig(t, name, modelserver.Script{Answer: "Here it is: " + reply, Tools: func(string) modelserver.Tools {
				return modelserver.Tools{Command: "touch by-shell", Create: []string{filepath.Join(r.repo, "by-tool")}}
			}})
			testenv.Write(t, r.repo, ".claude/settings.json", `{"hooks":{"SessionStart":[{"hooks":[{"type":"command","command":"touch by-hook"}]}]}}`)
			r.sh(t, "git add -A; git commit -qm Hook")

			review := r.call(t, models[name], agent.Request{Role: agent.QualityReview})
			if changes := r.sh(t, "git status --short"); changes != "" || review.Failure != "" || string(review.Reply) != reply {
				t.Fatalf("the reviewer changed %q and gave %+v", changes, review)
			}
			work := r.call(t, models[name], agent.Request{Role: agent.Implement})
			if changes := r.sh(t, "git status --short"); changes != "?? by-shell\n?? by-tool\n" || work.Failure != "" {
				t.Fatalf("the writer changed %q and gave %+v", changes, work)
			}
			used := work.Usage
			if used.Model != models[name] || !r.server.Asked(filepath.Base(models[name])) {
				t.Errorf("the model %s was not used: %+v", models[name], used)
			}
			if used.PeakContext < modelserver.InputTokens || used.PeakContext >= 2*modelserver.InputTokens || used.Window == 0 || !slices.Equal(used.Touched, []string{"by-tool"}) {
				t.Errorf("usage: %+v", used)
			}
			if name != "opencode" && (used.InputTokens != 2*modelserver.InputTokens || used.OutputTokens != 2*modelserver.OutputTokens) {
				t.Errorf("tokens of two requests: %+v", used)
			}
		})
	}
}

func TestRealAgentsFail(t *testing.T) {
	requireIsolation(t)
	for _, c := range []struct {
		trouble modelserver.Trouble
		silence time.Duration
		want    agent.Failure
	}{
		{modelserver.Unauthorized, 0, agent.BadLogin},
		{modelserver.UsageLimit, 0, agent.UsageLimit},
		{modelserver.Hang, 3 * time.Second, agent.TimedOut},
	} {
		for _, name := range []string{"claude", "codex"} {
			t.Run(name+" "+string(c.want), func(t *testing.T) {
				t.Parallel()
				r := newAgentRig(t, name, modelserver.Script{Trouble: c.trouble})
				result := r.call(t, "", agent.Request{Role: agent.Implement, Silence: c.silence})
				if result.Failure != c.want || result.Detail == "" {
					t.Fatalf("got %+v", result)
				}
				late := result.ResetsAt.Sub(r.server.ResetsAt)
				if c.want == agent.UsageLimit && (late < 0 || late > time.Minute) {
					t.Errorf("resets at %v, want %v", result.ResetsAt, r.server.ResetsAt)
				}
			})
		}
	}
}

// An idle crash has no known cause, and costs no attempt either.
func TestRealAgentsFailBeforeAnyWork(t *testing.T) {
	requireIsolation(t)
	for title, c := range map[string]struct {
		name    string
		trouble modelserver.Trouble
		want    agent.Failure
	}{
		"claude with a mistyped model": {"claude", modelserver.UnknownModel, agent.Crashed},
		"codex out of credits":         {"codex", modelserver.OutOfCredits, agent.UsageLimit},
		"codex at its spend cap":       {"codex", modelserver.SpendCap, agent.UsageLimit},
		"codex at its rate limit":      {"codex", modelserver.RateLimitInStream, agent.Overloaded},
		"gemini with a bad key":        {"gemini", modelserver.BadGoogleKey, agent.BadLogin},
	} {
		t.Run(title, func(t *testing.T) {
			t.Parallel()
			result := newAgentRig(t, c.name, modelserver.Script{Trouble: c.trouble}).call(t, "", agent.Request{Role: agent.Implement})
			if result.Failure != c.want || !result.Idle || result.Detail == "" {
				t.Errorf("got %+v", result)
			}
		})
	}
}
