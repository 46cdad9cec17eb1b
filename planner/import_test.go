package planner_test

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/planner"
)

func TestImportSaysWhatIsWrong(t *testing.T) {
	for name, c := range map[string]struct{ json, want string }{
		"null dependency":  {"{\"tasks\": [\n{\"id\": 7, \"title\": \"A\",\n \"dependencies\": [1, null]}]}", ":3: task 7 depends on null, which is not a task's id (column 22)"},
		"missing title":    {"{\"x\": {\"tasks\": [\n  {\"id\": 2}]}}", ":2: task 2 has no title (column 3)"},
		"blank subtask":    {"{\"tasks\": [{\"id\": 2, \"title\": \"A\", \"subtasks\": [\n{\"id\": 1, \"title\": \" \"}]}]}", ":2: task 1 of task 2 has no title (column 1)"},
		"null task":        {"{\"tasks\": [\nnull]}", ":2: task without an id has no title"},
		"wrong type":       {"{\"tasks\": [\n{\"id\": 1, \"title\": 5}]}", `:2: "title" holds a JSON number (column 20)`},
		"tasks is no list": {`{"tasks": "soon"}`, ":1: this entry holds a JSON string (column 11)"},
		"trailing comma":   {"{\"tasks\": [\n {\"é\": 1,}]}", ":2: not valid JSON: invalid character '}' looking for beginning of object key string (column 10)"},
		"cut short":        {"{\n\"tasks\": [", ":2: not valid JSON: unexpected end"},
		"empty":            {"", ":1: not valid JSON: unexpected end"},
		"a list":           {"[]", ":1: not a plan that can be imported"},
		"blackbird":        {"{\"items\": {\n\"a\": {\"title\": \"A\", \"deps\": [null]}}}", ":2: task a depends on null"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			testenv.Write(t, dir, "tasks.json", c.json)
			_, err := planner.Import(planner.Empty(dir), filepath.Join(dir, "tasks.json"), planner.Options{})
			if err == nil || !strings.Contains(err.Error(), "tasks.json"+c.want) || !strings.Contains(err.Error(), "hint: ") {
				t.Errorf("got %v\nwant %s, and a hint", err, c.want)
			}
		})
	}
}
