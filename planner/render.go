package planner

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/each"
	"example.com/specvise/spec"
)

// newList proposes a task list in our dialect.
func (s sizing) newList(tasks []*task) (*Proposal, error) {
	var b strings.Builder
	f, title := s.feature, s.feature.Title
	if _, name, ok := strings.Cut(title, ": "); ok && f.Dialect != spec.Native {
		title = name
	}
	if slices.Contains([]string{"requirements document", "requirements", "specification", "spec"}, strings.ToLower(title)) {
		title = f.Name()
	}
	fmt.Fprintf(&b, "---\nspecvise: 1\ngranularity: %s\n---\n# Tasks: %s\n", s.granularity, title)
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
	return propose(f, listPath(f), []byte(b.String()))
}

// lines are a task's bullets.
func (t *task) lines() []string {
	return append(Fields{Covers: t.covers, Needs: t.needs, Files: t.files}.lines(), t.bullets...)
}

func refLines(label string, ids []string) []string {
	if ids = distinct.Append(nil, ids...); len(ids) == 0 {
		return nil
	} else if label == "Needs" {
		ids = asRanges(ids)
	}
	return []string{spec.RefBullet(label, ids)}
}

func pathLines(label string, paths []string) []string {
	if len(paths) == 0 {
		return nil
	}
	return []string{label + ": " + strings.Join(each.Of(paths, spec.Backtick), ", ")}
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
	return each.Of(commands, func(command string) string {
		return label + ": " + spec.Backtick(strings.ReplaceAll(strings.TrimSpace(command), "\n", "; "))
	})
}

func kindLines(kind string) []string {
	if kind == "" || kind == string(spec.CodeTask) {
		return nil
	}
	return []string{"Kind: " + kind}
}
