package agent

import (
	"slices"

	"example.com/specvise/internal/proc"
)

// acpCommand is any agent that speaks the protocol. It is only as read-only as it asks for permission.
func acpCommand(command, model string) Agent {
	return acpAgent{sessionModel: model, launch: func(Role) (args, env []string) { return proc.Shell(command), nil }}
}

func gemini(program, model string) Agent {
	return acpAgent{launchModel: model, launch: func(role Role) (args, env []string) {
		mode := "plan" // has no shell, and refuses edits
		if role.Writes() {
			mode = "default"
		}
		// In a folder that it does not trust, it skips GEMINI.md.
		return slices.Concat([]string{program, "--acp", "--skip-trust", "--approval-mode", mode}, option("-m", model)), nil
	}}
}

func opencode(program, model string) Agent {
	return acpAgent{sessionModel: model, countsLastRequestOnly: true, launch: func(role Role) (args, env []string) {
		// Its plan mode still writes through the shell, and a refusal by the client would end its turn.
		permissions := `{"edit":"deny","bash":"deny","task":"deny","webfetch":"deny","external_directory":"deny"}`
		if role.Writes() {
			permissions = `{"edit":"allow","bash":"allow"}`
		}
		return []string{program, "acp"}, []string{"OPENCODE_PERMISSION=" + permissions}
	}}
}
