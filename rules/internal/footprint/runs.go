package footprint

import (
	"path"
	"slices"
	"strings"

	"example.com/specvise/internal/proc/shell"
	"example.com/specvise/internal/text/mention"
	"example.com/specvise/spec"
)

// Run is a call of something that the repository must provide.
type Run struct {
	// Runner is "npm", "make" or "just" for a script or target by name, and "" for a file.
	Runner, Name string
	Place        spec.Place
	Step         *Step
}

func (p *Plan) readRuns(f *spec.Feature) []Run {
	var runs []Run
	add := func(command string, at spec.Place, s *Step) {
		if !s.Open || !mayRun(command) {
			return
		}
		for _, call := range shell.Calls(command) {
			if runner, name := targetOf(call); name != "" && !strings.ContainsAny(name, "$<>*{}[]=") {
				runs = append(runs, Run{runner, name, placeOf(name, at), s})
			}
		}
	}
	for _, t := range p.Tasks().Code {
		if t.Use != mention.Cites {
			add(t.Text, t.Place, t.Step)
		}
	}
	for _, t := range p.Tasks().Paths {
		if t.Step.Open && strings.HasPrefix(t.Place.Source(), "`./") && t.Use == mention.Needs && isScript(t.Text) && !isModule(t.Text) {
			runs = append(runs, Run{"", t.Text, t.Place, t.Step})
		}
	}
	for _, s := range p.Steps {
		if !s.Open {
			continue
		}
		for _, c := range inherited(f, s) {
			add(c.Text, c.Place, s)
		}
		for _, block := range s.Blocks() {
			add(scriptIn(block), block.Place, s)
		}
	}
	slices.SortStableFunc(runs, func(a, b Run) int { return a.Step.Index - b.Step.Index })
	return runs
}

// placeOf narrows a block or a command to the name that it runs.
func placeOf(name string, in spec.Place) spec.Place {
	if i := strings.Index(in.Visible(), name); i >= 0 {
		return in.Slice(i, i+len(name))
	}
	return in
}

// inherited gives the commands of the criteria that a task covers.
func inherited(f *spec.Feature, s *Step) []spec.Command {
	var commands []spec.Command
	for _, c := range f.Covered(s.Task) {
		commands = append(append(commands, c.Checks...), c.Keeps...)
		if _, req := f.Statement(c.ID); req != nil && &req.Statement != c {
			commands = append(append(commands, req.Checks...), req.Keeps...)
		}
	}
	return commands
}

// scriptIn returns the content of a fenced block in a shell's language, or else "".
func scriptIn(block spec.Block) string {
	if block.Form != spec.CodeForm {
		return ""
	}
	fence, content, _ := strings.Cut(block.Place.Visible(), "\n")
	if !slices.Contains([]string{"sh", "bash", "shell", "zsh", "powershell"}, strings.Trim(fence, " `~")) {
		return ""
	}
	return content[:strings.LastIndexByte(content, '\n')+1]
}

var (
	packageManagers = []string{"npm", "pnpm", "yarn", "bun"}
	interpreters    = []string{"sh", "bash", "node", "python", "python3", "ruby", "tsx"}
)

// mayRun spares most code spans the parser.
func mayRun(command string) bool {
	for word := range strings.FieldsSeq(command) {
		if word == "make" || word == "just" || strings.HasPrefix(word, "./") || slices.Contains(packageManagers, word) || slices.Contains(interpreters, word) {
			return true
		}
	}
	return false
}

func targetOf(call shell.Call) (runner, name string) {
	program, args := call.Words[0], call.Words[1:]
	switch {
	case strings.HasPrefix(program, "./") && isScript(program):
		return "", path.Clean(program)
	case len(args) == 0 || strings.HasPrefix(args[0], "-"):
		return "", "" // an option may choose another manifest, or take the next word
	case program == "make" && path.Ext(args[0]) == "" && !slices.Contains(args, "-C") && !slices.Contains(args, "-f"), program == "just":
		return program, args[0]
	case slices.Contains(packageManagers, program):
		return "npm", scriptOf(program, args)
	case slices.Contains(interpreters, program) && isScript(args[0]) && !path.IsAbs(args[0]) && !strings.ContainsAny(args[0], "~\\") && !strings.Contains(args[0], ".."):
		return "", path.Clean(args[0])
	}
	return "", ""
}

// scriptOf knows that pnpm, yarn and bun also run installed programs by name, so only a name that no program has counts there.
func scriptOf(manager string, args []string) string {
	name := args[0]
	if name == "run" && len(args) > 1 {
		name = args[1]
	}
	switch {
	case strings.HasPrefix(name, "-"), strings.ContainsAny(name, "./"), slices.Contains(args, "--if-present"):
		return ""
	case manager == "bun" && args[0] != "run":
		return "" // it has a test and a build of its own
	case args[0] == "run" && len(args) > 1 && (manager == "npm" || manager == "pnpm"), name == "test":
		return name
	case manager != "npm" && (strings.Contains(name, ":") || slices.Contains([]string{"lint", "build", "typecheck", "type-check", "format", "dev"}, name)):
		return name
	}
	return ""
}

func isScript(file string) bool {
	return slices.Contains([]string{".sh", ".bash", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb"}, path.Ext(file))
}

// isModule knows the languages in which "./name" alone is an import, not a command.
func isModule(file string) bool {
	return strings.HasSuffix(file, "js") || strings.HasSuffix(file, ".ts")
}
