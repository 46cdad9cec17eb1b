package schemas_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"

	"example.com/specvise/schemas"
)

func Example() {
	fmt.Println(schemas.Validate("config", []byte(`{"run": {"attempts": 2}}`)))

	err := schemas.Validate("config", []byte(`{"limits": {"fine": {"file": 2}}}`))
	if v, ok := errors.AsType[*schemas.Violation](err); ok {
		fmt.Println(v, v.Known)
	}
	// Output:
	// <nil>
	// limits.fine.file: unknown key [criteria files]
}

func ExampleSource() {
	text, err := schemas.Source("holdout")
	if err != nil {
		log.Fatal(err)
	}
	var schema struct{ Title, Type string }
	if err := json.Unmarshal(text, &schema); err != nil {
		log.Fatal(err)
	}
	fmt.Println(schema.Title, schema.Type)
	// Output: holdout.yaml array
}
