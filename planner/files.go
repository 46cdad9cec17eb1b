package planner

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/file/glob"
	"example.com/specvise/spec"
)

// filesOf gives the files that a criterion or its requirement names for the work. Those in prose count only if they
// are there, since a name may as well be one that the product reads or writes.
func (c *cutter) filesOf(req *spec.Requirement, criterion *spec.Statement) []string {
	isListed := strings.Contains(req.Whole.Source(), "Files:")
	return slices.DeleteFunc(distinct.Append(slices.Clone(criterion.Files), req.Files...), func(file string) bool {
		if glob.Any(c.offLimits, strings.TrimSuffix(file, "/")) {
			return true
		}
		info, err := os.Stat(c.config.Resolve(file))
		return !isListed && (!filepath.IsLocal(file) || err != nil || info.IsDir())
	})
}

func (s sizing) tokensOf(files []string) (total int) {
	for _, file := range files {
		total += budget.FileTokens(s.config.Resolve(file))
	}
	return total
}
