package branch

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/text/sentence"
)

// The trailers by which the branch, and not the journal, says what is done. They carry no version:
// the lock is read first, so a change to them raises the lock's.
const (
	featureTrailer  = "Specvise-Feature"
	taskTrailer     = "Specvise-Task"
	hashTrailer     = "Specvise-Hash"
	evidenceTrailer = "Specvise-Evidence"
	revertTrailer   = "Specvise-Reverts" // its work was taken out
	reopenTrailer   = "Specvise-Reopens" // its work stays, but is not enough
)

// recordLine ends the body of a commit that keeps the record. An agent's summary cannot pass for it, since that is one line with a label.
const recordLine = "The feature's specvise.record is updated.\n\n"

// landing is the last commit that mentions a task.
type landing struct {
	record.Landed
	undone     bool
	isRecorded bool // that commit kept the record, which then outranks it
	// commits hold its work that is on the branch, newest first.
	commits  []string
	reverted bool // no older commit counts
}

func featureLine(key string) string { return featureTrailer + ": " + git.OneLine(key) + "\n" }

func landingMessage(s Setup, u *work.Unit, w Work) string {
	var b strings.Builder
	key, r := s.Key, w.Result
	subject := strings.NewReplacer("{id}", u.ID, "{title}", sentence.Shorten(cmp.Or(w.Fixes, u.Title), 100), "{feature}", s.Plan.Feature.Name())
	b.WriteString(git.OneLine(subject.Replace(cmp.Or(s.Subject, "{id}: {title}"))) + "\n\n")
	if summary := git.Inert(r.Summary); summary != "" {
		fmt.Fprintf(&b, "The agent's summary: %s\n\n", summary)
	}
	fmt.Fprintf(&b, "%s%s%s: %s\n", recordLine, featureLine(key), evidenceTrailer, r.Evidence)
	for i, t := range u.Tasks {
		fmt.Fprintf(&b, "%s: %s\n%s: %s\n", taskTrailer, git.OneLine(t.ID), hashTrailer, u.TaskHashes[i])
	}
	return b.String()
}

func readLandings(ctx context.Context, repo *git.Repo, history, key string) (map[string]landing, error) {
	landed := map[string]landing{}
	if history == "" {
		return landed, nil
	}
	commits, err := repo.List(ctx, "log", "-z", "--topo-order", "-F", "--grep="+strings.TrimSpace(featureLine(key)), "--format=%H%n%(trailers:only,unfold)%x01%n%b", history)
	for _, commit := range commits {
		head, body, _ := strings.Cut(commit, "\x01")
		if id, trailers, _ := strings.Cut(head, "\n"); strings.Contains(trailers, featureLine(key)) {
			readTrailers(id, trailers, strings.Contains(body, "\n"+recordLine), landed)
		}
	}
	return landed, err
}

// readTrailers is given commits newest first, so the first mention of a task stands.
func readTrailers(id, trailers string, isRecorded bool, landed map[string]landing) {
	evidence, task := "", ""
	for line := range strings.Lines(trailers) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch key {
		case evidenceTrailer:
			evidence = value
		case taskTrailer:
			task = value
		case hashTrailer:
			l, seen := landed[task]
			if !seen {
				l = landing{Landed: record.Landed{Hash: value, Evidence: result.Evidence(evidence)}, isRecorded: isRecorded}
			}
			if !l.reverted {
				l.commits = append(l.commits, id)
			}
			landed[task] = l
		case revertTrailer, reopenTrailer:
			l, seen := landed[value]
			l.isRecorded = l.isRecorded || !seen && isRecorded
			l.undone, l.reverted = l.undone || !seen, l.reverted || key == revertTrailer
			landed[value] = l
		}
	}
}
