//go:build unix

package main

import (
	"path/filepath"
	"slices"
	"testing"

	"example.com/specvise/cmd/specvise/internal/hook"
	"example.com/specvise/cmd/specvise/internal/setup/integrate"
)

func TestSkillsNameOnlyCommandsAndFlagsThatExist(t *testing.T) {
	const folder = "cmd/specvise/internal/setup/integrate/skills"
	paths, _ := filepath.Glob(filepath.Join(checkoutRoot(t), folder, "*.md"))
	if len(paths) == 0 {
		t.Fatal("no skill was found")
	}
	root := commandTree()
	for _, path := range paths {
		skill := readManualPage(t, folder+"/"+filepath.Base(path))
		lines := skill.spans
		for _, block := range skill.blocks {
			lines = append(lines, block.text)
		}
		for _, line := range lines {
			for _, words := range simpleCommands(line) {
				if words[0] != "specvise" {
					continue
				}
				if err := checkMention(root, words[1:]); err != nil {
					t.Errorf("%s: %v", skill.name, err)
				}
			}
		}
	}
}

func TestEveryAgentThatCanBeSetUpHasAHook(t *testing.T) {
	if !slices.Equal(integrate.Agents(), hook.Agents()) {
		t.Errorf("%v can be set up, and %v have a hook", integrate.Agents(), hook.Agents())
	}
}
