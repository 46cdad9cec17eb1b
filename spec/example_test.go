package spec_test

import (
	"fmt"
	"log"

	"example.com/specvise/spec"
)

func ExampleLoad() {
	feature, err := spec.Load("testdata/links")
	if err != nil {
		log.Fatal(err)
	}
	for _, task := range feature.Graph().Order {
		fmt.Println(task.ID, task.Title)
		for _, criterion := range feature.Covered(task) {
			fmt.Printf("  %s, line %d: %s\n", criterion.ID, criterion.Place.Line(), criterion.Checks[0].Text)
		}
	}
	// Output:
	// T2 Store lifetimes
	//   R1, line 7: go test ./links -run TestLifetime
	// T1 Refuse expired links
	//   R2, line 9: go test ./links -run TestExpired
}

func ExampleDocument_Apply() {
	doc, err := spec.Parse("tasks.md", []byte("* [ ] T001 Store links\r\n* [ ] T002 Serve links\r\n"))
	if err != nil {
		log.Fatal(err)
	}
	saved, err := doc.Apply(doc.Tasks[0].Tick(true)...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %q\n", doc.Dialect, saved)
	// Output: speckit: "* [x] T001 Store links\r\n* [ ] T002 Serve links\r\n"
}
