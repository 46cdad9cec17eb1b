package agent

import (
	"crypto/sha256"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/fault"
)

// Memory watches the files outside a workspace that agent programs put into every conversation. They
// are the user's, so they can be neither hidden nor put back, and a writer with a shell can change them.
type Memory struct {
	mu   sync.Mutex
	seen map[place]digests
}

// place is the files of a folder that match a pattern, in which "**/" stands for any folders.
type place struct{ dir, pattern string }

type digests map[string][sha256.Size]byte

// Check fails if a file that one of the named programs would load has changed since an earlier check.
func (m *Memory) Check(programs []string, req Request) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.seen == nil {
		m.seen = map[place]digests{}
	}
	for _, program := range programs {
		for _, p := range memoryPlaces(program, req) {
			now := p.read()
			before, isKnown := m.seen[p]
			if !isKnown {
				m.seen[p] = now
				continue
			}
			for _, name := range slices.Sorted(maps.Keys(now)) {
				if now[name] != before[name] {
					return fault.At(filepath.Join(p.dir, name), 0, "changed during the run, and "+program+" would give it to reviewers and later tasks",
						"take out whatever an agent wrote there, then run the command again").WithKind(fault.Waiting)
				}
			}
		}
	}
	return nil
}

// read follows links, as the programs do, so it is mostDepth that ends a loop.
func (p place) read() digests {
	const mostDepth = 6
	found := digests{}
	outer, inner, isDeep := strings.Cut(p.pattern, "**/")
	for depth := 0; depth == 0 || isDeep && depth <= mostDepth; depth++ {
		names, _ := fs.Glob(os.DirFS(p.dir), outer+strings.Repeat("*/", depth)+inner)
		for _, name := range names {
			// Codex unpacks its own skills there as it starts.
			if text := readOwn(filepath.Join(p.dir, name)); len(text) > 0 && !strings.HasPrefix(name, "skills/.system/") {
				found[name] = sha256.Sum256(text)
			}
		}
	}
	return found
}

func memoryPlaces(program string, req Request) (places []place) {
	add := func(dir string, patterns ...string) {
		for _, pattern := range patterns {
			places = append(places, place{dir, pattern})
		}
	}
	const skills = "skills/**/SKILL.md"
	shared := filepath.Join(req.home(), ".agents")
	switch program {
	case "claude":
		add(req.claudeHome(), "CLAUDE.md", "rules/**/*.md")
		for dir := req.Dir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			add(filepath.Dir(dir), "CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude/CLAUDE.md", ".claude/AGENTS.md", ".claude/rules/**/*.md")
		}
	case "codex":
		add(req.codexHome(), "AGENTS.md", "AGENTS.override.md", skills)
		add(shared, skills)
	case "gemini":
		add(req.geminiHome(), "*.md", "agents/*.md", skills)
		add(shared, skills)
	case "opencode":
		for _, dir := range []string{req.opencodeHome(), filepath.Join(req.home(), ".opencode")} {
			add(dir, "AGENTS.md", skills, "skill/**/SKILL.md", "agent/**/*.md", "agents/**/*.md", "mode/*.md", "modes/*.md")
		}
		add(filepath.Join(req.home(), ".claude"), "CLAUDE.md", skills)
		add(shared, skills)
	}
	return places
}
