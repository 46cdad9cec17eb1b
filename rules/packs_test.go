package rules

import (
	"flag"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"example.com/specvise/internal/file/yamlfile"
)

var update = flag.Bool("update", false, "write packs_generated.go")

// TestGeneratedPacks checks the packs against their schema, and packs_generated.go against the packs.
func TestGeneratedPacks(t *testing.T) {
	source := "// Code generated from packs/*.yaml by go generate. DO NOT EDIT.\n\npackage rules\n"
	for _, name := range []string{"vague", "classes"} {
		var pack Pack
		if err := yamlfile.Read(filepath.Join("packs", name+".yaml"), "pack", &pack); err != nil {
			t.Fatal(err)
		}
		source += fmt.Sprintf("\nfunc %sPack() Pack {\nreturn %#v\n}\n", name, pack)
	}
	var context map[string][]string
	data, err := os.ReadFile(filepath.Join("packs", "context.yaml"))
	if err == nil {
		err = yaml.Unmarshal(data, &context)
	}
	if err != nil {
		t.Fatal(err)
	}
	source += fmt.Sprintf("\nfunc contextPack() map[string][]string {\nreturn %#v\n}\n", context)

	source = regexp.MustCompile(`, \w+:(false|""|\[\]string\(nil\))`).ReplaceAllString(source, "")
	source = strings.NewReplacer("[]rules.", "[]", "rules.PackGroup{", "\n{", "rules.Pack{", "Pack{", `":[]string{`, `":{`, `"}, "`, "\"},\n\"").Replace(source)
	wanted, err := format.Source([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	const path = "packs_generated.go"
	if *update {
		if err := os.WriteFile(path, wanted, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != string(wanted) {
		t.Errorf("%s is out of date (%v): run go generate ./rules", path, err)
	}
}
