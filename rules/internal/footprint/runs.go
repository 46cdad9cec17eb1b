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

func (p *Plan) readRuns(f *spec.Feature) (runs []Run) {
	for _, s := range p.Steps {
		if !s.Open {
			continue
		}
		for _, c := range s.commands(f) {
			for _, call := range shell.Calls(c.Text) {
				if runner, name := targetOf(call); name != "" && !strings.ContainsAny(name, "$<>*{}[]=") {
					at := c.Place
					if i := strings.Index(at.Visible(), name); i >= 0 {
						at = at.Slice(i, i+len(name))
					}
					runs = append(runs, Run{runner, name, at, s})
				}
			}
		}
	}
	return runs
}

// commands gives the code in a task's text, and the commands of the criteria that it covers.
func (s *Step) commands(f *spec.Feature) (commands []spec.Command) {
	for _, block := range s.Body.Blocks() {
		if block.Form == spec.CodeForm {
			commands = append(commands, spec.Command{Text: scriptIn(block.Place.Visible()), Place: block.Place})
			continue
		}
		for _, m := range mention.All(block.Place.Visible()) {
			at := block.Place.Slice(m.Start, m.End)
			isModule := strings.HasSuffix(m.Text, "js") || strings.HasSuffix(m.Text, ".ts") // there "./name" alone is an import
			if !m.IsPath && m.Use != mention.Cites {
				commands = append(commands, spec.Command{Text: m.Text, Place: at})
			} else if m.Use == mention.Needs && strings.HasPrefix(at.Source(), "`./") && !isModule {
				commands = append(commands, spec.Command{Text: "./" + m.Text, Place: at})
			}
		}
	}
	for _, c := range f.Covered(s.Task) {
		_, req := f.Statement(c.ID)
		commands = append(commands, slices.Concat(c.Checks, c.Keeps, req.Checks, req.Keeps)...)
	}
	return slices.DeleteFunc(commands, func(c spec.Command) bool { return !slices.ContainsFunc(strings.Fields(c.Text), mayRun) })
}

// mayRun spares most code spans the parser.
func mayRun(word string) bool {
	return word == "make" || word == "just" || strings.HasPrefix(word, "./") || slices.Contains(packageManagers, word) || slices.Contains(interpreters, word)
}

// scriptIn returns the content of a fenced block in a shell's language, or else "".
func scriptIn(code string) string {
	fence, content, _ := strings.Cut(code, "\n")
	if !slices.Contains([]string{"sh", "bash", "shell", "zsh", "powershell"}, strings.Trim(fence, " `~")) {
		return ""
	}
	return content[:strings.LastIndexByte(content, '\n')+1]
}

var (
	packageManagers = []string{"npm", "pnpm", "yarn", "bun"}
	interpreters    = []string{"sh", "bash", "node", "python", "python3", "ruby", "tsx"}
)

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
