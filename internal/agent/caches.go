package agent

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// buildCache is the folders outside the workspace that a compiler or a package manager writes to.
type buildCache struct {
	programs string // that use it; none means any
	dirs     []string
}

func knownCaches(req Request) []buildCache {
	in := filepath.Join
	home, data, cargo := req.home(), req.folder("XDG_DATA_HOME", ".local/share"), req.folder("CARGO_HOME", ".cargo")
	gopath, _, _ := strings.Cut(req.folder("GOPATH", "go"), string(filepath.ListSeparator))
	pnpm, general := in(data, "pnpm"), []string{req.folder("XDG_CACHE_HOME", ".cache")}
	if runtime.GOOS == "darwin" {
		pnpm, general = in(home, "Library", "pnpm"), append(general, in(home, "Library", "Caches"))
	}
	return []buildCache{
		{"", general},
		{"go", []string{req.getenv("GOCACHE"), req.getenv("GOMODCACHE"), in(gopath, "pkg")}},
		{"npm", []string{req.folder("npm_config_cache", ".npm")}},
		{"pnpm corepack", []string{in(cmp.Or(req.getenv("PNPM_HOME"), pnpm), "store")}},
		{"yarn corepack", []string{req.folder("YARN_GLOBAL_FOLDER", ".yarn/berry"), req.getenv("YARN_CACHE_FOLDER")}},
		{"bun", []string{in(req.folder("BUN_INSTALL", ".bun"), "install", "cache"), req.getenv("BUN_INSTALL_CACHE_DIR")}},
		{"cargo", []string{in(cargo, "registry"), in(cargo, "git")}},
		{"mvn mvnw", []string{in(home, ".m2", "repository"), in(home, ".m2", "wrapper")}},
		{"gradle gradlew", []string{req.folder("GRADLE_USER_HOME", ".gradle")}},
		{"dotnet nuget", []string{in(home, ".nuget"), in(data, "NuGet"), req.getenv("NUGET_PACKAGES")}},
		// Ruby would move to ~/.gem if that were created, and lose sight of the gems that it has.
		{"gem bundle", []string{existing(in(home, ".gem")), in(data, "gem"), in(home, ".bundle", "cache"), req.getenv("GEM_HOME")}},
	}
}

// buildCaches lists the caches that exist. A sandbox can open only those, so the caches of programs
// that are at hand are created first.
func buildCaches(req Request) []string {
	var dirs []string
	for _, cache := range knownCaches(req) {
		isUsed := cache.programs == "" || slices.ContainsFunc(strings.Fields(cache.programs), req.hasProgram)
		for _, dir := range cache.dirs {
			if !filepath.IsAbs(dir) {
				continue
			}
			if isUsed {
				_ = os.MkdirAll(dir, 0o755) // the build says so itself if it needs the folder
			}
			if existing(dir) != "" {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}

func existing(dir string) string {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return ""
	}
	return dir
}

// hasProgram looks on the agent's PATH, and in the workspace for a wrapper such as gradlew.
func (req Request) hasProgram(name string) bool {
	return slices.ContainsFunc(append(filepath.SplitList(req.getenv("PATH")), req.Dir), func(dir string) bool {
		info, err := os.Stat(filepath.Join(dir, name))
		return err == nil && !info.IsDir()
	})
}
