//go:build unix

package proc

import (
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"
)

// process is a row of the system's process table.
type process struct {
	ID
	parent, group int
}

// detach gives the command a session of its own: a group to signal, and no terminal to wait on.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// end sends TERM to all that some commands started, and KILL to those that outlive the grace. The marker is a prefix of their environment entry.
func end(leaders []ID, marker string) {
	known := map[ID]bool{}
	start := time.Now()
	for pause := time.Millisecond; time.Since(start) < grace+time.Second; pause = min(2*pause, 50*time.Millisecond) {
		members := family(leaders, marker, known)
		if len(members) == 0 {
			return
		}
		for _, p := range members {
			if time.Since(start) > grace {
				_ = syscall.Kill(p.PID, syscall.SIGKILL)
			} else if !known[p.ID] {
				_ = syscall.Kill(p.PID, syscall.SIGTERM)
			}
			known[p.ID] = true
		}
		time.Sleep(pause)
	}
}

// family finds the living processes that some commands started: by group, by marker, and as children of those.
func family(leaders []ID, marker string, known map[ID]bool) []process {
	all := processes()
	groups := map[int]bool{}
	for _, leader := range leaders {
		// A pid is not reused while its group has members. Once it is, the group is a stranger's.
		reused := slices.ContainsFunc(all, func(p process) bool { return p.PID == leader.PID && p.ID != leader })
		groups[leader.PID] = !reused && sameBoot(leader)
	}
	var members []process
	in := map[int]bool{}
	for first, grew := true, true; grew; first = false {
		grew = false
		for _, p := range all {
			if !in[p.PID] && p.PID != os.Getpid() && (in[p.parent] || first && (known[p.ID] || groups[p.group] || carries(p.PID, marker))) {
				members, in[p.PID], grew = append(members, p), true, true
			}
		}
	}
	return members
}
