//go:build unix

package executor_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"

	"example.com/specvise/executor"
	"example.com/specvise/planner"
	"example.com/specvise/spec"
)

// A shell command plays the agent. It forgets the second note, so that task fails its check.
func Example() {
	ctx := context.Background()
	repository := approvedCopy(ctx, "testdata/notes")

	status, err := executor.Run(ctx, repository, executor.Options{
		AgentCommand: "touch first.txt $SPECVISE_TASK.log",
		Reviews:      []string{},
		Attempts:     1,
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, task := range status.Tasks {
		fmt.Printf("%s %s, evidence: %s\n", task.ID, task.Status, task.Evidence)
	}
	_ = os.RemoveAll(repository)
	// Output:
	// T1 done, evidence: independent
	// T2 failed, evidence: none
}

// approvedCopy makes a repository of a feature's folder, with the feature approved and committed.
func approvedCopy(ctx context.Context, folder string) string {
	dir, err := os.MkdirTemp("", "example")
	must(err)
	must(os.CopyFS(dir, os.DirFS(folder)))
	feature, err := spec.Load(dir)
	must(err)
	review, err := planner.NewReview(ctx, feature, planner.ReviewOptions{})
	must(err)
	_, err = review.Approve(ctx, planner.Decision{Override: "an example has no risks"})
	must(err)
	commit := exec.CommandContext(ctx, "sh", "-ec", "git init -q; git add .; git commit -qm 'Approve the notes'")
	commit.Dir = dir
	must(commit.Run())
	return dir
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
