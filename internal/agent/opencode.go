package agent

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"

	"example.com/specvise/internal/fault"
)

// opencodeReader names an agent of our own, so that no rule for one of the usual agents applies to it.
const opencodeReader = "specvise-reader"

// opencodeProjectFiles are in the order in which it reads them.
var opencodeProjectFiles = []string{"opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"}

// opencodeSettings is the part of a config that specvise reads.
type opencodeSettings struct {
	Agent      jsonObject `json:"agent"`
	MCP        jsonObject `json:"mcp"`
	Permission struct {
		Read json.RawMessage `json:"read"`
	} `json:"permission"`
}

// jsonObject keeps the values that specvise has no business with as they are.
type jsonObject map[string]json.RawMessage

// opencode gives a writer no rules: it may edit and run by default, and ours would replace the project's.
func opencode(program, model string) Agent {
	return acpAgent{sessionModel: model, countsLastRequestOnly: true, launch: func(req Request) (acpLaunch, error) {
		launch := acpLaunch{
			args:   []string{program, "acp"},
			prompt: req.promptWithInstructions([]string{"AGENTS.md"}, []string{"CLAUDE.md"}),
		}
		if Writes(req.Role) {
			launch.tidy = keepOpencodeProjectFiles(req.Dir)
			return launch, nil
		}
		config, err := opencodeReaderConfig(req)
		if err != nil {
			return acpLaunch{}, err
		}
		launch.env = []string{"OPENCODE_DISABLE_PROJECT_CONFIG=1", "OPENCODE_CONFIG_CONTENT=" + string(config)}
		// It has a second loader of plugins, which heeds neither that variable nor --pure.
		notice, restore, err := setAside(req.Dir, ".opencode", "opencode.json", "opencode.jsonc")
		launch.prompt, launch.restore = notice+launch.prompt, restore
		return launch, err
	}}
}

func (req Request) opencodeHome() string { return req.opencodeIn("XDG_CONFIG_HOME", ".config") }

func (req Request) opencodeIn(variable, underHome string) string {
	return filepath.Join(req.folder(variable, underHome), "opencode")
}

// keepOpencodeProjectFiles returns a function that undoes the "$schema" line which it adds as it starts.
func keepOpencodeProjectFiles(dir string) func() {
	before := map[string][]byte{}
	for _, name := range opencodeProjectFiles {
		if text := readInside(dir, name); len(text) > 0 && len(text) < mostSettings {
			before[name] = text
		}
	}
	return func() {
		root, err := os.OpenRoot(dir)
		if err != nil {
			return
		}
		defer root.Close()
		for name, text := range before {
			if !bytes.Equal(text, readInside(dir, name)) {
				_ = root.WriteFile(name, text, 0o644) // at worst the line shows in the task's change
			}
		}
	}
}

// opencodeReaderConfig adds to the config that the user may have in the same variable.
func opencodeReaderConfig(req Request) (json.RawMessage, error) {
	config, own := jsonObject{}, opencodeSettings{Agent: jsonObject{}}
	inline := []byte(req.getenv("OPENCODE_CONFIG_CONTENT"))
	if len(inline) > 0 && (!decodeSettings(inline, &config) || !decodeSettings(inline, &own) || config == nil || own.Agent == nil) {
		return nil, fault.New("OPENCODE_CONFIG_CONTENT is not a config in JSON", "correct it, or unset it")
	}
	own.Agent[opencodeReader] = encode(jsonObject{"mode": encode("primary"), "permission": encode(opencodeReaderRules(req))})
	config["agent"], config["default_agent"] = encode(own.Agent), encode(opencodeReader)
	config["lsp"] = []byte("false") // a language server may be the repository's own program

	files := []string{req.getenv("OPENCODE_CONFIG")}
	for _, name := range []string{"config.json", "opencode.json", "opencode.jsonc"} {
		files = append(files, filepath.Join(req.opencodeHome(), name))
	}
	for _, file := range files {
		decodeSettings(readOwn(file), &own)
	}
	servers := jsonObject{}
	for name := range own.MCP {
		servers[name] = []byte(`{"enabled":false}`)
	}
	config["mcp"] = encode(servers)
	return encode(config), nil
}

// opencodeReaderRules deny rather than ask, since a refusal by the client would end its turn. What may be
// read is left to the user's rules and the project's.
func opencodeReaderRules(req Request) jsonObject {
	rules := jsonObject{}
	// The last covers outside folders, and the tools of an MCP server, which are named SERVER_TOOL.
	for _, tool := range []string{"edit", "bash", "task", "skill", "webfetch", "websearch", "*_*"} {
		rules[tool] = []byte(`"deny"`)
	}
	for _, name := range opencodeProjectFiles {
		var project opencodeSettings
		if decodeSettings(readInside(req.Dir, name), &project) && project.Permission.Read != nil {
			rules["read"] = project.Permission.Read
		}
	}
	return rules
}
