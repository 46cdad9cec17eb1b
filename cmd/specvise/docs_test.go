//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"example.com/specvise/internal/file/yamlfile"
	"example.com/specvise/internal/testenv"
	"example.com/specvise/schemas"
)

// These tests hold the README and every page in docs to the product. docs/architecture.md says
// what the language of a code block means to them.

// manualPage is what the tests need of one Markdown file.
type manualPage struct {
	name, source          string // the name is from the root of the repository
	blocks                []codeBlock
	spans, links, anchors []string
}

// codeBlock is a fenced block. The file is the word after the language, if there is one.
type codeBlock struct {
	language, file, text string
	line                 int
}

func checkoutRoot(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs(filepath.Join("..", ".."))
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func readManual(t *testing.T) []manualPage {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(checkoutRoot(t), "docs", "*.md"))
	pages := []manualPage{readManualPage(t, "README.md")}
	for _, path := range paths {
		pages = append(pages, readManualPage(t, "docs/"+filepath.Base(path)))
	}
	return pages
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

func readManualPage(t *testing.T, name string) manualPage {
	t.Helper()
	source, err := os.ReadFile(filepath.Join(checkoutRoot(t), name))
	if err != nil {
		t.Fatal(err)
	}
	page := manualPage{name: name, source: string(source)}
	tree := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			title := strings.ToLower(wordsOf(node, source))
			page.anchors = append(page.anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(title, ""), " ", "-"))
		case *ast.Link:
			page.links = append(page.links, string(node.Destination))
		case *ast.Image:
			page.links = append(page.links, string(node.Destination))
		case *ast.CodeSpan:
			page.spans = append(page.spans, wordsOf(node, source))
		case *ast.FencedCodeBlock:
			if node.Info != nil {
				block := codeBlock{text: string(node.Lines().Value(source)), line: 1 + bytes.Count(source[:node.Info.Segment.Start], []byte("\n"))}
				block.language, block.file, _ = strings.Cut(string(node.Info.Segment.Value(source)), " ")
				page.blocks = append(page.blocks, block)
			}
		}
		return ast.WalkContinue, nil
	})
	return page
}

// wordsOf is the text under a node, without markup and on one line.
func wordsOf(node ast.Node, source []byte) string {
	if leaf, ok := node.(*ast.Text); ok {
		return strings.ReplaceAll(string(leaf.Segment.Value(source)), "\n", " ")
	}
	var b strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		b.WriteString(wordsOf(child, source))
	}
	return b.String()
}

func TestDocsLinksResolve(t *testing.T) {
	pages := readManual(t)
	for _, page := range pages {
		for _, link := range page.links {
			target, err := url.Parse(link)
			if err != nil {
				t.Errorf("%s: %v", page.name, err)
				continue
			} else if target.IsAbs() {
				continue
			}
			name := page.name
			if target.Path != "" {
				name = filepath.Join(filepath.Dir(page.name), target.Path)
			}
			if !exists(filepath.Join(checkoutRoot(t), name)) {
				t.Errorf("%s links to %s, which does not exist", page.name, link)
			} else if target.Fragment != "" && !slices.Contains(readManualPage(t, name).anchors, target.Fragment) {
				t.Errorf("%s links to %s, which has no such heading", page.name, link)
			}
		}
	}
	for _, page := range pages[1:] {
		if !slices.Contains(pages[0].links, page.name) {
			t.Errorf("the README does not link to %s", page.name)
		}
	}
}

var expectedExit = regexp.MustCompile(`(?m)^(.+?) +# exits (\d+).*$`)

// TestDocsCommandsRun plays each page from top to bottom: the README in the checkout, and the
// others in a repository that holds the example.
func TestDocsCommandsRun(t *testing.T) {
	root := checkoutRoot(t)
	modules := testenv.Sh(t, root, "go env GOMODCACHE")
	for _, page := range readManual(t) {
		if !slices.ContainsFunc(page.blocks, func(b codeBlock) bool { return b.language == "sh" }) {
			continue
		}
		t.Run(page.name, func(t *testing.T) {
			if testing.Short() && page.name == "README.md" {
				t.Skip("builds the program twice and runs the whole demo")
			}
			fx := newFixture(t)
			// With the C compiler in sight, go builds as it did for this test, and finds everything in its cache.
			env, err := testenv.Vars(t.TempDir(), "specvise", "gcc", "clang", "as", "ld")
			if err != nil {
				t.Fatal(err)
			}
			fx.env = slices.Concat(env, []string{"TMPDIR=" + t.TempDir(), "GOMODCACHE=" + modules, "GOPROXY=off", "ROOT=" + root})
			fx.sh(`cp -R "$ROOT/examples/wordcount/." .; git init -q; git add .; git commit -qm Start`)
			scratch := fx.dir
			if page.name == "README.md" {
				fx.dir = root
			}
			var output string
			for _, block := range page.blocks {
				switch {
				case block.file != "":
					testenv.Write(t, scratch, block.file, block.text)
				case block.language == "sh":
					output = fx.sh("set -x\n" + expectedExit.ReplaceAllString(block.text, `status=0; $1 || status=$$?; test $$status = $2`))
				case block.language == "output":
					for line := range strings.Lines(block.text) {
						line = strings.TrimSpace(line)
						if !strings.Contains(output, line) {
							t.Errorf("line %d: %q was not printed:\n%s", block.line, line, output)
						}
					}
				}
			}
		})
	}
}

func commandTree() *cobra.Command {
	root := newApp(os.Stdin, os.Stdout, os.Stderr).rootCommand()
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	for _, c := range withSubcommands(root) {
		c.InitDefaultHelpFlag()
	}
	return root
}

func withSubcommands(c *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{c}
	for _, sub := range c.Commands() {
		all = append(all, withSubcommands(sub)...)
	}
	return all
}

var shellWord = regexp.MustCompile(`'[^']*'|"[^"]*"|[^\s;]+|;`)

// simpleCommands splits shell text into the words of each command, without comments and redirections.
func simpleCommands(script string) [][]string {
	var commands [][]string
	for line := range strings.Lines(strings.ReplaceAll(script, "\\\n", " ")) {
		var words []string
		for _, word := range shellWord.FindAllString(line, -1) {
			if word[0] == '#' || word[0] == '>' {
				break
			}
			if slices.Contains([]string{"$", "|", "&&", "||", ";"}, word) {
				commands, words = append(commands, words), nil
			} else {
				words = append(words, strings.Trim(word, `'"`))
			}
		}
		commands = append(commands, words)
	}
	return slices.DeleteFunc(commands, func(words []string) bool { return len(words) == 0 })
}

// checkCall returns an error unless specvise would take these arguments.
func checkCall(args []string) error {
	c, rest, err := commandTree().Find(args)
	if err == nil {
		err = c.ParseFlags(rest)
	}
	if err != nil || c.Flags().Changed("help") {
		return err
	}
	return c.ValidateArgs(c.Flags().Args())
}

// checkMention is checkCall for prose, which leaves arguments out and writes placeholders in capitals.
// Where no command is named, a flag of any command will do.
func checkMention(root *cobra.Command, words []string) error {
	c, rest, _ := root.Find(words)
	if c.HasSubCommands() && len(rest) > 0 && rest[0] >= "a" {
		return fmt.Errorf("%s has no command %q", c.CommandPath(), rest[0])
	}
	for _, word := range rest {
		name, isFlag := strings.CutPrefix(word, "--")
		name, _, _ = strings.Cut(name, "=")
		if isFlag && !slices.ContainsFunc(withSubcommands(c), func(c *cobra.Command) bool { return c.Flag(name) != nil }) {
			return fmt.Errorf("%s has no flag %s", c.CommandPath(), word)
		}
	}
	return nil
}

// checkGoTest returns an error unless the package that ends a `go test` line has the tests that the line names.
func checkGoTest(root string, words []string) error {
	if !strings.HasPrefix(words[len(words)-1], "./") {
		return nil
	}
	var source []byte
	files, _ := filepath.Glob(filepath.Join(root, words[len(words)-1], "*_test.go"))
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		source = append(source, content...)
	}
	for _, name := range regexp.MustCompile(`\b(Test|Benchmark|Fuzz)\w+`).FindAllString(strings.Join(words, " "), -1) {
		if !bytes.Contains(source, []byte("func "+name)) {
			return errors.New("the package has no " + name)
		}
	}
	return nil
}

// TestDocsCommandsExist also covers the commands that cannot be run here, and those that prose mentions.
func TestDocsCommandsExist(t *testing.T) {
	root := commandTree()
	for _, page := range readManual(t) {
		check := func(words []string, asSpecvise func([]string) error) {
			var err error
			if i := slices.IndexFunc(words, func(word string) bool { return !strings.Contains(word, "=") }); i < 0 {
				return
			} else if words[i] == "specvise" {
				err = asSpecvise(words[i+1:])
			} else if strings.HasPrefix(strings.Join(words[i:], " "), "go test ") {
				err = checkGoTest(checkoutRoot(t), words)
			}
			if err != nil {
				t.Errorf("%s: %s: %v", page.name, strings.Join(words, " "), err)
			}
		}
		for _, block := range page.blocks {
			if slices.Contains([]string{"sh", "shell", "bash", "console"}, block.language) {
				for _, words := range simpleCommands(strings.ReplaceAll(block.text, "go run ./cmd/specvise", "specvise")) {
					check(words, checkCall)
				}
			}
		}
		for _, span := range page.spans {
			for _, words := range simpleCommands(span) {
				if c, _, _ := root.Find(words[:1]); c != root || strings.HasPrefix(span, "--") {
					words = append([]string{"specvise"}, words...)
				}
				check(words, func(args []string) error { return checkMention(root, args) })
			}
		}
	}
}

func TestDocsYAMLLoads(t *testing.T) {
	for _, page := range readManual(t) {
		for _, block := range page.blocks {
			if block.language != "yaml" || block.file != "" && block.file != ".specvise.yaml" {
				continue
			}
			var refusals []error
			if !slices.ContainsFunc([]string{"config", "holdout", "pack", "questions"}, func(schema string) bool {
				err := yamlfile.Decode(schema, []byte(block.text), schema, new(any))
				refusals = append(refusals, err)
				return err == nil
			}) {
				t.Errorf("%s:%d: the sample fits no schema; name its file if it is another tool's:\n%v", page.name, block.line, errors.Join(refusals...))
			}
		}
	}
}

func TestDocsListEveryCommand(t *testing.T) {
	page := readManualPage(t, "docs/reference.md")
	for _, c := range commandTree().Commands() {
		if c.IsAvailableCommand() && !strings.Contains(page.source, "\n| `"+c.Name()) {
			t.Errorf("%s has no row for %s", page.name, c.Name())
		}
	}
}

func TestDocsListEveryConfigKey(t *testing.T) {
	var schema struct {
		Properties map[string]struct{ Properties map[string]any }
	}
	source, err := schemas.Source("config")
	if err := errors.Join(err, json.Unmarshal(source, &schema)); err != nil {
		t.Fatal(err)
	}
	keys := slices.Collect(maps.Keys(schema.Properties))
	for _, section := range []string{"run", "lint"} {
		for key := range schema.Properties[section].Properties {
			keys = append(keys, section+"."+key)
		}
	}
	page := readManualPage(t, "docs/reference.md")
	for _, key := range keys {
		if !strings.Contains(page.source, "\n| `"+key) {
			t.Errorf("%s has no row for %s", page.name, key)
		}
	}
}
