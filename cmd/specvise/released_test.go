package main

import (
	"errors"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/specvise/internal/testenv"
)

// released is the program of a release, which .ci/released builds as specvise-COMMIT.
func released(t *testing.T) string {
	t.Helper()
	program := os.Getenv("SPECVISE_RELEASED")
	if program == "" {
		t.Skip("SPECVISE_RELEASED does not name the released program; .ci/released builds it")
	}
	return program
}

// TestReleasedRuns has this program go on with what the released one began.
func TestReleasedRuns(t *testing.T) {
	program, params := released(t), scriptsIn("released")
	params.Setup = func(env *testscript.Env) error {
		env.Setenv("RELEASED", program)
		return setupScript(env)
	}
	params.Condition = func(condition string) (bool, error) {
		commit, isRelease := strings.CutPrefix(condition, "release:")
		if !isRelease {
			return false, errors.New("unknown condition " + condition)
		}
		return strings.HasSuffix(program, "-"+commit), nil
	}
	testscript.Run(t, params)
}

func TestReleasedCommandsAndFlags(t *testing.T) {
	env, err := testenv.Vars(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	current, err := exec.LookPath("specvise")
	if err != nil {
		t.Fatal(err)
	}
	before, now := commandLine{t, released(t), env}.surface(), commandLine{t, current, env}.surface()
	if !slices.Contains(before, "task add --covers VALUE") || !slices.Contains(before, "lint --format sarif") {
		t.Fatalf("the released program's help was not understood: %q", before)
	}
	for _, usage := range before {
		if !slices.Contains(now, usage) {
			t.Errorf("no longer accepted: specvise %s", usage)
		}
	}
}

// commandLine asks a program what it accepts.
type commandLine struct {
	t       *testing.T
	program string
	env     []string
}

var (
	helpCommand = regexp.MustCompile(`(?m)^  ([a-z]+)  +\S`)
	helpFlag    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[a-z-]+)( \S+)?  `)
)

// surface lists a command and all under it: each subcommand, flag, short flag and value to choose from.
func (c commandLine) surface(command ...string) []string {
	_, help, _ := strings.Cut(c.output(append(command, "--help")...), "Usage:")
	name := strings.Join(command, " ")
	usages := []string{name}
	for _, m := range helpFlag.FindAllStringSubmatch(help, -1) {
		short, long, takesValue := m[1], m[2], m[3] != ""
		usages = append(usages, name+" "+short)
		if !takesValue {
			usages = append(usages, name+" "+long)
			continue
		}
		usages = append(usages, name+" "+long+" VALUE")
		choices, _, _ := strings.Cut(c.output(slices.Concat([]string{"__complete"}, command, []string{long, ""})...), ":")
		for choice := range strings.FieldsSeq(choices) {
			usages = append(usages, name+" "+long+" "+choice)
		}
	}
	for _, m := range helpCommand.FindAllStringSubmatch(help, -1) {
		if m[1] != "specvise" {
			usages = append(usages, c.surface(append(slices.Clone(command), m[1])...)...)
		}
	}
	return usages
}

func (c commandLine) output(args ...string) string {
	cmd := exec.CommandContext(c.t.Context(), c.program, args...)
	cmd.Env = c.env
	out, err := cmd.Output()
	if err != nil {
		c.t.Fatalf("%s %q: %v", c.program, args, err)
	}
	return string(out)
}
