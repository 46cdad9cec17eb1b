// Bare does nothing but import the four libraries that specvise is built on.
package main

import (
	_ "github.com/charmbracelet/huh"
	_ "github.com/santhosh-tekuri/jsonschema/v5"
	_ "github.com/spf13/cobra"
	_ "github.com/yuin/goldmark"
)

func main() {}
