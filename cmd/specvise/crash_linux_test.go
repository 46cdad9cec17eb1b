package main

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const runNotes = `exec specvise run f --agent-cmd "$AGENT"`

func (fx *fixture) start(line string) *exec.Cmd {
	fx.Helper()
	cmd := fx.command(line)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		fx.Fatal(err)
	}
	return cmd
}

func (fx *fixture) waitFor(file string) {
	fx.Helper()
	fx.sh(`for i in $(yes | head -3000); do test -s "$WORK/` + file + `" && exit; sleep 0.02; done; false`)
}

// survivors lists the processes that have this fixture's HOME, all of which the test started.
func (fx *fixture) survivors() []string {
	var found []string
	files, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, file := range files {
		if environ, _ := os.ReadFile(file); bytes.Contains(environ, []byte("WORK="+filepath.Dir(fx.dir)+"\x00")) {
			name, _ := os.ReadFile(filepath.Join(filepath.Dir(file), "cmdline"))
			found = append(found, string(name))
		}
	}
	return found
}

// TestKillAndResume kills runs at seeded moments. SPECVISE_KILLS sets how many.
func TestKillAndResume(t *testing.T) {
	// Each agent leaves a daemon behind, and its last act is to say that it has finished.
	const work = `note; setsid sleep 600 >/dev/null 2>&1 & sleep 0.03; echo $SPECVISE_TASK >>$WORK/finished`
	agents := []string{"ON_T1=" + work, "ON_T2=" + work, "ON_T3=" + work}
	kills, err := strconv.Atoi(cmp.Or(os.Getenv("SPECVISE_KILLS"), "8"))
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(kills) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			fx, random := approvedFixture(t, agents...), rand.New(rand.NewPCG(seed, 9))
			line := runNotes + " --attempts 1 --jobs " + fmt.Sprint(1+seed%2)
			start := time.Now()
			fx.sh(line)
			length, want := time.Since(start), fx.sh("git rev-parse specvise/f^{tree}; git branch -qD specvise/f; rm -r .git/specvise; : >$WORK/finished")

			victim := fx.start(line)
			time.Sleep(time.Duration(random.Float64() * float64(length)))
			// The whole group takes git down with it; the process alone leaves git running.
			_ = syscall.Kill(victim.Process.Pid*[]int{1, -1}[seed/2%2], syscall.SIGKILL)
			_ = victim.Wait()
			finished := strings.Fields(fx.sh(": >$WORK/calls; cat $WORK/finished"))

			if seed/2%2 == 1 { // no git is left running, which a gc could rob
				fx.sh("git prune --expire=now")
			}
			fx.sh(line)
			for task := range strings.FieldsSeq(fx.sh("cat $WORK/calls")) {
				if slices.Contains(finished, task) {
					t.Errorf("%s had finished, and was paid for again:\n%s", task, fx.sh("cat .git/specvise/*/journal.jsonl"))
				}
			}
			if refs := fx.sh("git for-each-ref refs/specvise"); refs != "" {
				t.Errorf("refs are left:\n%s", refs)
			}
			if got := fx.sh("git rev-parse specvise/f^{tree}"); got != want {
				t.Errorf("the tree differs from an undisturbed run's:\n%s", fx.sh("git diff "+want+" "+got))
			}
			if commits := fx.sh("git log --format=%s --grep ^T main..specvise/f"); strings.Count(commits, "\n") != 2 {
				t.Errorf("want one commit per task:\n%s", commits)
			}
			if left := fx.survivors(); len(left) > 0 {
				t.Errorf("left running: %q", left)
			}
		})
	}
}

func TestSecondRunAndCtrlC(t *testing.T) {
	fx := approvedFixture(t, `ON_T2=if test -f $WORK/up; then note; else echo half >half.txt; echo $$ >$WORK/up; trap '' TERM; sleep 600; fi`)
	first := fx.start(runNotes)
	fx.waitFor("up")
	second := fx.command(runNotes)
	if out, _ := second.CombinedOutput(); second.ProcessState.ExitCode() != 3 || !strings.Contains(string(out), fmt.Sprint("process ", first.Process.Pid)) {
		t.Errorf("the second run: %v\n%s", second.ProcessState, out)
	}
	fx.sh("specvise status f | grep 'T2 *running'")

	_ = syscall.Kill(-first.Process.Pid, syscall.SIGINT)
	_ = first.Wait()
	if first.ProcessState.ExitCode() != 130 || len(fx.survivors()) > 0 {
		t.Errorf("after Ctrl-C: %v, and left running: %q", first.ProcessState, fx.survivors())
	}
	fx.sh("git cat-file -e specvise/f:T1.txt")
	fx.sh(runNotes + " --attempts 1")
	fx.sh("grep 'It had changed half.txt' $WORK/briefs/T2-implement-2; git cat-file -e specvise/f:half.txt")
}

func TestHangUpUnderNohup(t *testing.T) {
	fx := approvedFixture(t, `ON_T1=note; echo up >$WORK/up; until test -f $WORK/go; do sleep 0.02; done`)
	run := fx.start(strings.Replace(runNotes, "exec", "exec nohup", 1) + " --task T1 --reviews none")
	fx.waitFor("up")
	_ = run.Process.Signal(syscall.SIGHUP)
	fx.sh("sleep 0.2; touch $WORK/go")
	if err := run.Wait(); err != nil {
		t.Errorf("the run did not go on: %v", err)
	}
}

func TestFullDisk(t *testing.T) {
	unshare, lookErr := exec.LookPath("unshare")
	mount, mountErr := exec.LookPath("mount")
	if lookErr != nil || mountErr != nil || exec.CommandContext(t.Context(), unshare, "-rm", mount, "-t", "tmpfs", "none", t.TempDir()).Run() != nil {
		t.Skip("this user cannot mount a small file system")
	}
	fx := approvedFixture(t, `ON_T2=note; test -f $WORK/once || { touch $WORK/once; cat /dev/zero >$WORK/small/filler || true; }`)
	out := fx.sh(unshare + ` -rm sh -ec 'mkdir $WORK/small; ` + mount + ` -t tmpfs -o size=3m none $WORK/small; cp -R . $WORK/small/repo; cd $WORK/small/repo
		(` + runNotes + ` --attempts 1) || echo "status $?"
		rm ../filler
		` + runNotes + ` --attempts 1'`)
	for _, want := range []string{"the disk is full", "status 2", "3 of 3 tasks done"} {
		if !strings.Contains(out, want) {
			t.Errorf("want %q in:\n%s", want, out)
		}
	}
}
