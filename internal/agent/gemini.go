package agent

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"example.com/specvise/internal/fault"
)

// geminiReaderPolicy takes the place of Plan Mode, whose prompt asks the model for a plan.
const geminiReaderPolicy = `[[rule]]
toolName = "*"
decision = "deny"
priority = 998

[[rule]]
toolName = ["read_file", "glob", "grep_search", "list_directory"]
decision = "allow"
priority = 999
`

func gemini(program, model string) Agent {
	// Outside the workspace, its editing tools reach only its memory.
	return acpAgent{launchModel: model, editsOnlyWorkspace: true, launch: func(req Request) (acpLaunch, error) {
		if err := forgetGeminiProject(req); err != nil {
			return acpLaunch{}, err
		}
		launch := acpLaunch{
			args:   slices.Concat([]string{program, "--acp", "--approval-mode", "default"}, option("-m", model)),
			env:    []string{"GITHUB_SHA=", "SURFACE="}, // with either, its shell would lose the environment that checks have
			prompt: req.promptWithInstructions([]string{"GEMINI.md"}),
		}
		if Writes(req.Role) {
			launch.args = append(launch.args, "--skip-trust") // or it would skip GEMINI.md
			return launch, nil
		}
		policy, err := req.sideFile("specvise-policy.toml", []byte(geminiReaderPolicy))
		if err != nil {
			return acpLaunch{}, err
		}
		launch.args = append(launch.args, "--admin-policy", policy)
		launch.env = slices.Concat(launch.env, geminiOwnVariables(req), []string{"GEMINI_CLI_TRUST_WORKSPACE=false"})
		launch.tidy = func() { _ = os.Remove(policy) }
		return launch, nil
	}}
}

func (req Request) geminiHome() string {
	return filepath.Join(req.folder("GEMINI_CLI_HOME", ""), ".gemini")
}

// forgetGeminiProject removes the notes and chats that it keeps for the workspace, which no setting turns off.
func forgetGeminiProject(req Request) error {
	projects := filepath.Join(req.geminiHome(), "tmp")
	workspace, err := os.Stat(req.Dir)
	if err != nil {
		return fault.File(req.Dir, err)
	}
	entries, _ := os.ReadDir(projects) // there are none before its first run
	for _, entry := range entries {
		project := filepath.Join(projects, entry.Name())
		if root, err := os.Stat(string(readInside(project, ".project_root"))); err != nil || !os.SameFile(root, workspace) {
			continue
		}
		for _, kept := range []string{"memory", "chats"} {
			if err := os.RemoveAll(filepath.Join(project, kept)); err != nil {
				return fault.File(project, err)
			}
		}
	}
	return nil
}

var dotenvEntry = regexp.MustCompile(`(?m)^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*=[ \t]*(?:"([^"]*)"|'([^']*)'|([^#\s]*))`)

// geminiOwnVariables are those in the user's file, which may hold the login and is skipped in a folder that is not trusted.
func geminiOwnVariables(req Request) (env []string) {
	for _, m := range dotenvEntry.FindAllStringSubmatch(string(readOwn(filepath.Join(req.geminiHome(), ".env"))), -1) {
		if req.getenv(m[1]) == "" {
			env = append(env, m[1]+"="+m[2]+m[3]+m[4])
		}
	}
	return env
}
