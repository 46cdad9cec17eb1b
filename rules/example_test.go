package rules_test

import (
	"fmt"
	"log"
	"strings"

	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// A checker runs every rule, here with one more phrase for vague/judgement.
func Example() {
	feature, err := spec.Load("../examples/wordcount/specs/top-words")
	if err != nil {
		log.Fatal(err)
	}
	feature, err = feature.With(feature.Spec.Path, []byte("## Requirements\n- The page must be snazzy.\n- The page must load quickly.\n"))
	if err != nil {
		log.Fatal(err)
	}
	team := rules.Pack{Groups: []rules.PackGroup{{Rule: "judgement", Phrases: []string{"snazzy|slick"}}}}
	checker, err := rules.NewChecker(rules.Settings{Packs: []rules.Pack{team}})
	if err != nil {
		log.Fatal(err)
	}
	findings, _ := checker.Check(feature)
	for _, f := range findings {
		if strings.HasPrefix(f.Rule, "vague/") {
			fmt.Printf("%d:%d: %s [%s]\n", f.Line, f.Column, f.Message, f.Rule)
		}
	}
	// Output:
	// 2:20: "snazzy" leaves the judgement to the builder [vague/judgement]
	// 3:22: "quickly" has no measure [vague/unmeasured]
}

func ExampleFind() {
	rule, _ := rules.Find("plan/cycle")
	fmt.Printf("%s: %s", rule.Severity, rule.Summary)
	// Output: error: Tasks that wait for each other
}
