package testenv

import (
	"fmt"
	"strings"
)

// LargeSpec has as many tasks as requirements, and a finding in each requirement.
func LargeSpec(requirements int) string {
	var text strings.Builder
	text.WriteString("---\nspecvise: 1\n---\n# Big\n## Requirements\n")
	for i := range requirements {
		fmt.Fprintf(&text, "- **R%d** When order %d is late, the server shall quickly tell its owner.\n  - Check: `make t%d`\n", i, i, i)
	}
	text.WriteString("## Tasks\n")
	for i := range requirements {
		fmt.Fprintf(&text, "- [ ] **T%d** Tell the owner of order %d\n  - Covers: R%d\n  - Needs: T%d\n", i+1, i, i, max(i, 2))
	}
	return text.String()
}
