//go:build unix

package agent

import (
	"path/filepath"
	"slices"
	"testing"

	"example.com/specvise/internal/testenv"
)

func TestCodexMayWriteTheCachesOfProgramsAtHand(t *testing.T) {
	for program, cache := range map[string]string{
		"go": "go/pkg", "npm": ".npm", "mvn": ".m2/repository", "gradlew": ".gradle", "pnpm": "pnpm/store",
		"yarn": ".yarn/berry", "dotnet": ".nuget", "bun": ".bun/install/cache", "gem": ".local/share/gem",
	} {
		home := t.TempDir()
		req := Request{Dir: t.TempDir(), Env: []string{"HOME=" + home, "PNPM_HOME=" + filepath.Join(home, "pnpm")}}
		dir := filepath.Join(home, cache)
		if slices.Contains(codexWriterLimits(req), dir) || existing(dir) != "" {
			t.Errorf("%s was made, though there is no %s", cache, program)
		}
		testenv.Write(t, req.Dir, program, "")
		if args := codexWriterLimits(req); !slices.Contains(args, dir) || existing(dir) == "" {
			t.Errorf("%s cannot write %s: %q", program, cache, args)
		}
	}
}
