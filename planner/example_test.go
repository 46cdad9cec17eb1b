package planner_test

import (
	"context"
	"fmt"
	"log"

	"example.com/specvise/planner"
	"example.com/specvise/spec"
)

// A proposal holds the feature as it would be, so changes can be chained before anything is saved.
func Example() {
	feature, err := spec.Load("testdata/link-expiry")
	if err != nil {
		log.Fatal(err)
	}
	plan, err := planner.Plan(context.Background(), feature, planner.Options{Granularity: "fine"})
	if err != nil {
		log.Fatal(err)
	}
	plan, err = planner.AddTask(plan.Feature, "", planner.Fields{Title: "Tell the support team", Needs: []string{"T2"}, Kind: "manual"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", plan.Content)
	// Output:
	// ---
	// specvise: 1
	// granularity: fine
	// ---
	// # Tasks: Link expiry
	//
	// ## Requirements
	// - [ ] **T1** When a link is older than its lifetime, the server shall answer 410
	//   - Covers: R1
	//
	// ## Hardening
	// - [ ] **T2** If the link store is unreachable for 2 s, then the server shall answer 503
	//   - Covers: R2
	//   - Needs: T1
	// - [ ] **T3** Tell the support team
	//   - Needs: T2
	//   - Kind: manual
}
