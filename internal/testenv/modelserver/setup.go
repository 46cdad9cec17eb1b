package modelserver

import (
	"testing"

	"example.com/specvise/internal/testenv"
)

// Point writes a program's settings into a scratch home, and returns the variables that make it
// talk to this server with a dummy key.
func (s *Server) Point(tb testing.TB, program, home string) []string {
	tb.Helper()
	switch program {
	case "claude":
		key := "ANTHROPIC_API_KEY=dummy"
		if s.script.Trouble == UsageLimit {
			key = "CLAUDE_CODE_OAUTH_TOKEN=dummy" // only a subscription has such a limit
		}
		return []string{key, "ANTHROPIC_BASE_URL=" + s.URL, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_AUTOUPDATER=1"}
	case "codex":
		// The sandbox may write to /tmp, which would hide its limits from a test that runs there.
		testenv.Write(tb, home, ".codex/config.toml", `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
sandbox_workspace_write.exclude_slash_tmp = true
[model_providers.scripted]
name = "scripted"
base_url = "`+s.URL+`/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
`)
		return []string{"SCRIPTED_KEY=dummy"}
	case "gemini":
		testenv.Write(tb, home, ".gemini/settings.json",
			`{"general":{"enableAutoUpdate":false},"privacy":{"usageStatisticsEnabled":false},"telemetry":{"enabled":false},"model":{"name":"gemini-2.5-pro"}}`)
		return []string{"GEMINI_API_KEY=dummy", "GOOGLE_GEMINI_BASE_URL=" + s.URL}
	default:
		return []string{
			"OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1",
			"npm_config_offline=true", // for a minute, it would try to fetch its library for plugins
			`OPENCODE_CONFIG_CONTENT={"autoupdate":false,"share":"disabled","model":"anthropic/claude-sonnet-4-5","enabled_providers":["anthropic"],` +
				`"provider":{"anthropic":{"options":{"baseURL":"` + s.URL + `/v1","apiKey":"dummy"}}}}`,
		}
	}
}
