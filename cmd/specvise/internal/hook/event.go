package hook

import (
	"cmp"
	"encoding/json"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/specvise/internal/each"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/textfile"
)

// event has every agent's fields, since some agents also run the hooks that were set up for another.
type event struct {
	Name           string    `json:"hook_event_name"`
	Session        string    `json:"session_id"`
	Dir            string    `json:"cwd"`
	WorkspaceRoots []string  `json:"workspace_roots"` // Cursor's
	PermissionMode string    `json:"permission_mode"`
	ToolName       string    `json:"tool_name"`
	ToolInput      toolInput `json:"tool_input"`
	ToolArgs       toolInput `json:"toolArgs"` // Copilot's
}

// toolInput is the arguments of a tool call.
type toolInput struct {
	FilePath      string `json:"file_path"`
	CamelFilePath string `json:"filePath"`
	Path          string `json:"path"`
	Command       string `json:"command"`   // Codex's patch
	PatchText     string `json:"patchText"` // OpenCode's
	Plan          string `json:"plan"`
	PlanFile      string `json:"planFilePath"`
}

// UnmarshalJSON also takes a string, in which Copilot sends either the arguments' JSON or a bare patch.
func (t *toolInput) UnmarshalJSON(data []byte) error {
	type fields toolInput
	var text string
	if json.Unmarshal(data, &text) != nil {
		return json.Unmarshal(data, (*fields)(t))
	}
	if json.Unmarshal([]byte(text), (*fields)(t)) != nil {
		t.PatchText = text
	}
	return nil
}

func readEvent(input io.Reader) (event, error) {
	var e event
	data, err := textfile.ReadAll("the hook's event", input)
	if err != nil {
		return e, err
	}
	if err := json.Unmarshal([]byte(strings.TrimPrefix(string(data), "\ufeff")), &e); err != nil {
		return e, fault.New("standard input is not a hook's event: "+err.Error(), "an agent runs this command; to lint by hand, use `specvise lint`")
	}
	e.Dir = cmp.Or(e.Dir, append(e.WorkspaceRoots, ".")[0])
	return e, nil
}

// written lists the files that the tool call names. Some may be gone.
func (e event) written() []string {
	var files []string
	for _, in := range []toolInput{e.ToolInput, e.ToolArgs} {
		for _, file := range append(patched(in.Command+"\n"+in.PatchText), in.FilePath, in.CamelFilePath, in.Path) {
			if file != "" && !slices.Contains(files, e.resolve(file)) {
				files = append(files, e.resolve(file))
			}
		}
	}
	return files
}

func (e event) resolve(file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(e.Dir, file)
}

// patched reads the headers of OpenAI's patch format.
func patched(patch string) []string {
	headers := regexp.MustCompile(`(?m)^\*\*\* (?:Add File|Update File|Move to): (.+)$`).FindAllStringSubmatch(patch, -1)
	return each.Of(headers, func(header []string) string { return strings.TrimSpace(header[1]) })
}
