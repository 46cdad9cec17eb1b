package lint_test

import (
	"context"
	"fmt"
	"log"

	"example.com/specvise/lint"
	"example.com/specvise/rules"
)

// An editor can lint text that is not saved yet.
func Example() {
	const text = `## Requirements
- The export must finish quickly.
- The export must show large files. <!-- specvise-ignore vague/unmeasured: the manual defines it -->
- Keep it simple.
`
	report, err := lint.Run(context.Background(), lint.Options{Paths: []string{"export.md"}, Content: []byte(text)})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Findings {
		fmt.Printf("%s:%d: %s: %s\n", f.Path, f.Line, f.Severity, f.Message)
	}
	fmt.Println("fails:", report.Fails(rules.Error))
	// Output:
	// export.md:2: warning: "quickly" has no measure
	// export.md:4: error: "Keep it simple" decides nothing
	// fails: true
}
