package integrate

import "fmt"

// agent is where one coding agent looks for a project's skills and hooks.
type agent struct {
	skills   string
	settings string // the JSON file that holds its hooks
	version  string // that file's "version", as JSON, if it needs one
	hooks    []hookEntry
	plugin   string // the file that stands in for hooks
	advice   string // what the person has still to do
}

// hookEntry is one element of a list in the settings.
type hookEntry struct {
	list []string // the keys that lead to the list
	json string
	mark string // an element that holds this text is the entry, however the user has changed it
}

// sharedSkills is read by most agents, so that a project with several keeps one copy.
const sharedSkills = ".agents/skills"

var agents = map[string]agent{
	"claude": {skills: ".claude/skills", settings: ".claude/settings.json", hooks: []hookEntry{
		matcherGroup("claude", "PostToolUse", "Write|Edit|MultiEdit", 30),
		matcherGroup("claude", "PermissionRequest", "ExitPlanMode", 30),
	}},
	"codex": {skills: sharedSkills, settings: ".codex/hooks.json",
		hooks:  []hookEntry{matcherGroup("codex", "PostToolUse", "apply_patch", 30)},
		advice: "Codex runs the hook once you have trusted the project, and then the hook in its /hooks screen."},
	"gemini": {skills: sharedSkills, settings: ".gemini/settings.json",
		hooks:  []hookEntry{matcherGroup("gemini", "AfterTool", "write_file|replace", 30_000)}, // in milliseconds
		advice: "Gemini CLI reads the skills and the hook once you have trusted the folder."},
	"cursor": {skills: sharedSkills, settings: ".cursor/hooks.json", version: "1",
		hooks: []hookEntry{onEvent("cursor", "postToolUse", `{"matcher":"Write","command":%q,"timeout":30}`)}},
	"copilot": {skills: sharedSkills, settings: ".github/hooks/specvise.json", version: "1",
		hooks: []hookEntry{onEvent("copilot", "postToolUse", `{"type":"command","matcher":"create|edit|apply_patch","bash":%q,"powershell":%[1]q,"timeoutSec":30}`)}},
	"kiro": {skills: ".kiro/skills", settings: ".kiro/hooks/specvise.json", version: `"v1"`,
		hooks: []hookEntry{kiroPrompt("specvise-created", "PostFileCreate"), kiroPrompt("specvise-saved", "PostFileSave")}},
	"opencode": {skills: sharedSkills, plugin: ".opencode/plugins/specvise.js"},
}

func onEvent(agent, event, format string) hookEntry {
	command := "specvise hook " + agent
	return hookEntry{list: []string{"hooks", event}, json: fmt.Sprintf(format, command), mark: command}
}

// matcherGroup is Claude Code's form, which Codex and Gemini CLI have taken over.
func matcherGroup(agent, event, tools string, timeout int) hookEntry {
	return onEvent(agent, event, fmt.Sprintf(`{"matcher":%q,"hooks":[{"type":"command","command":%%q,"timeout":%d}]}`, tools, timeout))
}

// kiroPrompt has the agent run lint itself, because Kiro does not show it what a command prints after a write.
func kiroPrompt(name, trigger string) hookEntry {
	const prompt = "Run `specvise lint --force-exclude FILE` on the file that was just written. Repair what the person has already decided, " +
		"and ask them about the rest. If you have seen these findings before, or there are none, change nothing."
	return hookEntry{list: []string{"hooks"}, mark: name, json: fmt.Sprintf(
		`{"name":%q,"trigger":%q,"matcher":%q,"action":{"type":"agent","prompt":%q}}`, name, trigger, `(^|[/\\])(specs|openspec|plans)[/\\].*\.md$`, prompt)}
}
