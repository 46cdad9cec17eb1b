//go:build unix

package agent

import (
	"slices"
	"strconv"
	"testing"

	"example.com/specvise/internal/proc"
)

func flood(size int) string { return "yes a | tr -d '\\n' | head -c " + strconv.Itoa(size) }

func TestOverlongReplyIsCutAndRefused(t *testing.T) {
	shell := Shell{`{ printf '{"summary": "'; ` + flood(mostReply) + `; printf '"}'; } >"$SPECVISE_REPLY"`}
	_, result, err := Ask[struct{}](t.Context(), shell, testRequest(t, Implement), "reply-implement", true)
	if err != nil || result.Failure != BadReply || len(result.Reply) != mostReply || len(result.Detail) > mostDetail {
		t.Errorf("got %q with a reply of %d bytes, %v: %.500s", result.Failure, len(result.Reply), err, result.Detail)
	}
}

func TestOverlongEventIsCutAndTheNextIsRead(t *testing.T) {
	req := testRequest(t, Implement)
	var sizes []int
	command := req.command(proc.Shell(flood(mostEvent+100)+"; echo; echo next"), nil)
	_, err := follow(t.Context(), req, command, func(line []byte, _ func()) { sizes = append(sizes, len(line)) })
	if err != nil || !slices.Equal(sizes, []int{mostEvent, len("next")}) {
		t.Errorf("got lines of %v bytes, %v", sizes, err)
	}
}
