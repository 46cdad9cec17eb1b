package main

import (
	"strings"

	"github.com/spf13/cobra"

	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/lint"
	"example.com/specvise/spec"
)

// addCompletions completes features and task ids wherever a command's Use line or flags name them.
func addCompletions(c *cobra.Command) {
	names := strings.Fields(strings.NewReplacer("[", "", "]", "").Replace(c.Use))[1:]
	if c.ValidArgsFunction != nil {
		return
	}
	c.ValidArgsFunction = func(c *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) >= len(names) && !strings.Contains(c.Use, "...") {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		switch strings.TrimSuffix(names[min(len(args), len(names)-1)], "...") {
		case "FEATURE":
			return completeFeatures(c, typed), cobra.ShellCompDirectiveDefault
		case "TASK", "OTHER":
			return completeTasks(c, args, typed)
		case "PATH", "NOTES":
			return nil, cobra.ShellCompDirectiveDefault
		}
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	for _, flag := range []string{"task", "after", "before", "needs", "remove"} {
		if c.Flag(flag) != nil {
			_ = c.RegisterFlagCompletionFunc(flag, completeTasks)
		}
	}
}

func completeFeatures(c *cobra.Command, typed string) (found []cobra.Completion) {
	features, _ := lint.Features(c.Context(), repositoryRoot())
	for _, f := range features {
		found = offer(found, typed, f.Path, f.Title)
	}
	return found
}

func completeTasks(_ *cobra.Command, args []string, typed string) (found []cobra.Completion, _ cobra.ShellCompDirective) {
	if f, err := spec.Load(append(args, ".")[0]); err == nil {
		for _, t := range f.Tasks {
			found = offer(found, typed, t.ID, t.Title)
		}
	}
	return found, cobra.ShellCompDirectiveNoFileComp
}

// offer passes over a word that could drive the terminal or be expanded by the shell's completion script.
func offer(found []cobra.Completion, typed, word, description string) []cobra.Completion {
	if !strings.HasPrefix(word, typed) || render.Safe(word) != word || strings.ContainsAny(word, "$`\t\n") {
		return found
	}
	inert := strings.NewReplacer("$", "", "`", "").Replace(render.Safe(description))
	return append(found, cobra.CompletionWithDesc(word, sentence.OneLine(inert)))
}
