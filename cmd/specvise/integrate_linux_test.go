package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/internal/testenv/modelserver"
)

const (
	moodySpec   = "---\nspecvise: 1\n---\n# Export\n\n## Requirements\n- **R1** The program shall export the counts. Keep it simple.\n"
	moodyPlan   = "# Plan: export\n\n## Steps\n1. Add the flag in `main.go`. Keep it simple.\n2. Print the counts.\n"
	moodFinding = "[vague/no-decision]"
)

// integrated sets an agent up in the example, and has the model take the steps that are made for that repository.
func integrated(t *testing.T, name string, steps func(repo string) []modelserver.Step) (*agentRig, *modelserver.Server) {
	t.Helper()
	r := newAgentRig(t, name, modelserver.Script{})
	session := modelserver.Start(t, name, modelserver.Script{Steps: steps(r.repo), Answer: "Done."})
	r.env = append(r.env, session.Point(t, name, r.home)...)
	r.sh(t, "specvise init --integrate "+name)
	return r, session
}

func TestRealAgentsListTheSkillsAndHearTheHook(t *testing.T) {
	requireIsolation(t)
	for name, line := range map[string]string{
		"claude":   "claude -p --permission-mode acceptEdits 'Write the spec'",
		"codex":    "codex exec -s workspace-write 'Write the spec'",
		"gemini":   "gemini --approval-mode auto_edit -p 'Write the spec'",
		"opencode": "opencode run 'Write the spec'",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, session := integrated(t, name, func(repo string) []modelserver.Step {
				return []modelserver.Step{
					modelserver.WriteFile(filepath.Join(repo, "NOTES.md"), "# Notes\n\nKeep it simple.\n"),
					modelserver.WriteFile(filepath.Join(repo, "specs", "export", "spec.md"), moodySpec),
				}
			})
			switch name {
			case "codex":
				trustCodexHooks(t, r)
			case "gemini":
				testenv.Write(t, r.home, ".gemini/trustedFolders.json", fmt.Sprintf(`{%q: "TRUST_FOLDER"}`, r.repo))
				// The hook is added to a file that has a setting, without which this run would fail.
				testenv.Write(t, r.repo, ".gemini/settings.json", "// ours\n"+`{"security": {"auth": {"selectedType": "gemini-api-key"}}}`)
				r.sh(t, "specvise init --integrate gemini")
			}
			out := r.sh(t, "exec "+line)
			requests := session.Turns()
			if len(requests) != 3 || !exists(filepath.Join(r.repo, "NOTES.md")) {
				t.Fatalf("%d requests:\n%s", len(requests), out)
			}
			for _, skill := range []string{"specvise-interview", "specvise-lint", "specvise-plan", "specvise-prove", "specvise-task"} {
				if !strings.Contains(requests[0], skill) {
					t.Errorf("the model was not told of %s", skill)
				}
			}
			if strings.Contains(requests[1], "specvise lint found") {
				t.Error("the hook spoke of a file that is no spec")
			}
			if !strings.Contains(requests[2], "specs/export/spec.md:7:") || !strings.Contains(requests[2], moodFinding) {
				t.Errorf("the finding did not reach the model:\n%s", out)
			}
		})
	}
}

func TestRealAgentsSendAPlanBackOnce(t *testing.T) {
	requireIsolation(t)
	r, session := integrated(t, "claude", func(string) []modelserver.Step {
		return []modelserver.Step{modelserver.WritePlan(moodyPlan), modelserver.OfferPlan(), modelserver.OfferPlan()}
	})
	// Plan mode has a way out only when there is someone to ask, which this test then is.
	in, events := r.converse(t, "-p", "--permission-mode", "plan", "--permission-prompt-tool", "stdio",
		"--input-format", "stream-json", "--output-format", "stream-json", "--verbose")
	fmt.Fprintln(in, `{"type":"user","message":{"role":"user","content":"Plan the export"}}`)
	const personSays = "The person wants another plan."
	for {
		var event struct {
			Type string
			ID   string `json:"request_id"`
		}
		if err := events.Decode(&event); err != nil {
			t.Fatal(err)
		}
		if event.Type == "result" {
			break
		}
		if event.Type == "control_request" && len(session.Turns()) > 2 {
			fmt.Fprintf(in, `{"type":"control_response","response":{"subtype":"success","request_id":%q,"response":{"behavior":"deny","message":%q}}}`+"\n", event.ID, personSays)
		}
	}
	requests := session.Turns()
	if len(requests) != 4 || !strings.Contains(requests[2], moodFinding) {
		t.Fatalf("the plan was not sent back, in %d requests:\n%s", len(requests), requests[len(requests)-1])
	}
	if strings.Count(requests[3], "has not seen the plan") != 1 || !strings.Contains(requests[3], personSays) {
		t.Error("the second try did not reach the person")
	}
}

// converse starts the program for an exchange of JSON lines, which has a minute.
func (r *agentRig) converse(t *testing.T, args ...string) (io.Writer, *json.Decoder) {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	cmd := exec.CommandContext(ctx, filepath.Join(r.bin, r.name), args...)
	cmd.Dir, cmd.Env = r.repo, r.env
	in, _ := cmd.StdinPipe() // these fail only once it has started
	out, _ := cmd.StdoutPipe()
	t.Cleanup(func() {
		_, _ = in.Close(), cmd.Wait()
		cancel()
	})
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return in, json.NewDecoder(out)
}

// trustCodexHooks stores what a person's yes to the project, and then in the /hooks screen, would.
func trustCodexHooks(t *testing.T, r *agentRig) {
	t.Helper()
	addConfig := func(text string) { r.appendToOwn(t, ".codex/config.toml", text) }
	addConfig(fmt.Sprintf("[projects.%q]\ntrust_level = \"trusted\"\n", r.repo))

	in, replies := r.converse(t, "app-server")
	fmt.Fprintf(in, `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"test","version":"1"}}}
{"method":"initialized"}
{"id":2,"method":"hooks/list","params":{"cwds":[%q]}}
`, r.repo)
	var reply struct {
		ID     int
		Result struct {
			Data []struct {
				Hooks []struct{ Key, CurrentHash string }
			}
		}
	}
	for reply.ID != 2 {
		if err := replies.Decode(&reply); err != nil {
			t.Fatal(err)
		}
	}
	if len(reply.Result.Data) != 1 || len(reply.Result.Data[0].Hooks) != 1 {
		t.Fatalf("Codex does not list the hook: %+v", reply)
	}
	hook := reply.Result.Data[0].Hooks[0]
	addConfig(fmt.Sprintf("[hooks.state.%q]\ntrusted_hash = %q\n", hook.Key, hook.CurrentHash))
}
