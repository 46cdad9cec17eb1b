# Context windows in tokens, by a prefix of the model's name or else the agent's. Where an agent
# compacts before its model's window is full, the figure is where it compacts. They are as of 2026-12-25.
default: 200000
claude: 200000
claude-opus-5: 372000
opus: 372000
codex: 258400
gpt-6: 258400
gemini: 1048576
opencode: 200000
