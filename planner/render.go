package planner

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/internal/plan/tasksize"
	"example.com/specvise/spec"
)

// render writes a task list in our dialect.
func render(f *spec.Feature, g tasksize.Granularity, tasks []*task) string {
	var b strings.Builder
	title := f.Title
	if _, name, ok := strings.Cut(title, ": "); ok && f.Dialect != spec.Native {
		title = name
	}
	if slices.Contains([]string{"requirements document", "requirements", "specification", "spec"}, strings.ToLower(title)) {
		title = f.Name()
	}
	fmt.Fprintf(&b, "---\nspecvise: 1\ngranularity: %s\n---\n# Tasks: %s\n", g, title)
	for i, t := range tasks {
		if i == 0 || t.section != tasks[i-1].section {
			b.WriteString("\n")
			if t.section != "" {
				b.WriteString("## " + t.section + "\n")
			}
		}
		margin := strings.Repeat("  ", t.depth)
		b.WriteString(margin + "- [" + cmp.Or(t.mark, " ") + "] **" + t.id + "** " + t.title + "\n")
		for _, line := range t.lines() {
			b.WriteString(margin + "  - " + strings.ReplaceAll(line, "\n", "\n    "+margin) + "\n")
		}
	}
	return b.String()
}

// lines are a task's bullets.
func (t *task) lines() []string {
	return append(Fields{Covers: t.covers, Needs: t.needs, Files: t.files}.lines(), t.bullets...)
}

func refLine(label string, ids []string) string {
	if len(ids) == 0 {
		return ""
	}
	return spec.RefBullet(label, ids)
}

func pathLine(label string, paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	written := make([]string, len(paths))
	for i, path := range paths {
		written[i] = spec.Backtick(path)
	}
	return label + ": " + strings.Join(written, ", ")
}

// asRanges writes four or more consecutive ids as T1-T4.
func asRanges(ids []string) []string {
	const shortest, longest = 4, 500
	var out []string
	for i := 0; i < len(ids); {
		first, err := strconv.Atoi(strings.TrimPrefix(ids[i], "T"))
		n := 1
		for err == nil && i+n < len(ids) && n < longest && ids[i+n] == "T"+strconv.Itoa(first+n) {
			n++
		}
		if n >= shortest {
			out = append(out, ids[i]+"-"+ids[i+n-1])
		} else {
			out = append(out, ids[i:i+n]...)
		}
		i += n
	}
	return out
}

func commandLines(label string, commands []string) []string {
	var lines []string
	for _, command := range commands {
		lines = append(lines, label+": "+spec.Backtick(strings.ReplaceAll(strings.TrimSpace(command), "\n", "; ")))
	}
	return lines
}

func kindLines(kind string) []string {
	if kind == "" || kind == string(spec.CodeTask) {
		return nil
	}
	return []string{"Kind: " + kind}
}
