package agent

import (
	"cmp"
	"regexp"
	"strconv"
	"time"
)

// Codex gives the cause of a failed turn only as text. The patterns hold to the start, since a
// server's own words may follow.
var (
	codexStatus     = regexp.MustCompile(`^(?:unexpected status|exceeded retry limit, last status:) (\d{3})`)
	codexBadLogin   = regexp.MustCompile(`^(?:Missing environment variable|Your access token could not be refreshed)`)
	codexUsageLimit = regexp.MustCompile(`^(?:You.ve hit your usage limit|Quota exceeded|(?:You.re|Your workspace is) out of credits|You hit your spend cap|To use Codex with your ChatGPT plan)`)
	codexOverloaded = regexp.MustCompile(`^(?:We.re currently experiencing high demand|Selected model is at capacity|Connection failed|stream disconnected|request timed out|rate limit exceeded|Error while reading the server response)`)
	codexReset      = regexp.MustCompile(`[Tt]ry again at (?:(\w{3} \d{1,2})\w\w(, \d{4} ))?(\d{1,2}:\d\d [AP]M)`)
)

func codexFailure(message string) Failure {
	if match := codexStatus.FindStringSubmatch(message); match != nil {
		status, _ := strconv.Atoi(match[1])
		return failureOfStatus(status)
	}
	switch {
	case codexBadLogin.MatchString(message):
		return BadLogin
	case codexUsageLimit.MatchString(message):
		return UsageLimit
	case codexOverloaded.MatchString(message):
		return Overloaded
	}
	return Crashed
}

// codexResetTime reads a local time, which has a date unless it is today. Codex drops the seconds,
// so the limit is sure to be over only a minute later.
func codexResetTime(message string, now time.Time) time.Time {
	const dateLayout = "Jan 2, 2006 "
	match := codexReset.FindStringSubmatch(message)
	if match == nil {
		return time.Time{}
	}
	date := cmp.Or(match[1]+match[2], now.Format(dateLayout))
	at, err := time.ParseInLocation(dateLayout+"3:04 PM", date+match[3], now.Location())
	if err != nil {
		return time.Time{}
	}
	return at.Add(time.Minute)
}
