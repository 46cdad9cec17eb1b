package outcome

import (
	"os"
	"strings"
	"testing"

	"example.com/specvise/spec"
)

// sample is a model-labelled answer. In its file, "[LENS good]" or "[LENS dodge]" heads answers that " | " parts.
type sample struct {
	lens, text string
	isGood     bool
}

func readSamples(t *testing.T, path string) []sample {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var samples []sample
	var lens, kind string
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			lens, kind, _ = strings.Cut(strings.Trim(line, "[]"), " ")
		} else if line != "" {
			for text := range strings.SplitSeq(line, " | ") {
				samples = append(samples, sample{lens, text, kind == "good"})
			}
		}
	}
	return samples
}

func (s sample) verdict() Verdict {
	if s.lens == "reason" {
		return JudgeReason(s.text)
	}
	return Judge(s.text, usualSituations[spec.Lens(s.lens)])
}

// The test cannot know every sentence, so the table has room for a few mistakes of each kind.
func TestMistakesAreFew(t *testing.T) {
	const mostPercent = 5
	total, wrong := map[bool]int{}, map[bool][]string{}
	for _, s := range readSamples(t, "testdata/answers.txt") {
		total[s.isGood]++
		if (s.verdict() != Missing) != s.isGood {
			wrong[s.isGood] = append(wrong[s.isGood], s.lens+": "+s.text)
		}
	}
	for isGood, what := range map[bool]string{true: "good answers were refused", false: "dodges were taken"} {
		report := t.Logf
		if len(wrong[isGood])*100 > total[isGood]*mostPercent {
			report = t.Errorf
		}
		report("%d of %d %s:\n%s", len(wrong[isGood]), total[isGood], what, strings.Join(wrong[isGood], "\n"))
	}
}

func TestLabelsAndLanguages(t *testing.T) {
	for text, want := range map[string]Verdict{
		"":                                  Missing,
		"409":                               Named,
		"mutex":                             Named,
		"revert":                            Named,
		"asdf asdf":                         Missing,
		`¯\_(ツ)_/¯`:                         Missing,
		"lorem ipsum dolor":                 Missing,
		"Decided: the house way":            Decided,
		"**decided:** as agreed":            Decided,
		"Decided:":                          Missing,
		"Defer: the billing team":           Deferred,
		"Defer: ...":                        Missing,
		"后写入的请求被拒绝":                         NotJudged,
		"Die zweite Anfrage wird abgelehnt": NotJudged,
		"se rechaza la segunda solicitud":   NotJudged,
	} {
		if got := Judge(text, ""); got != want {
			t.Errorf("Judge(%q) = %d, want %d", text, got, want)
		}
	}
}

func TestAStatementIsJudgedByItsAnswer(t *testing.T) {
	for text, want := range map[string]Verdict{
		"Two callers change the same record at once: last write wins.":       Named,
		"The store returns 503 for 30 s: we will see.":                       Missing,
		"The queue drops a message: it drops a message.":                     Missing,
		"If the store returns 503, then handle it.":                          Missing,
		"If the store is down, then the server shall answer 503.":            Named,
		"WHEN the upload exceeds 5 MB THEN the system SHALL do its best":     Missing,
		"Answer 400 with this body: the usual.":                              Named,
		"Two callers change the same record at once. Decided: the house way": Decided,
		"Defer: Dana (the release has to be undone).":                        Deferred,
	} {
		if got := judgeStatement(text, ""); got != want {
			t.Errorf("%q is %d, want %d", text, got, want)
		}
	}
}

func TestCommonWords(t *testing.T) {
	for word, want := range map[string]bool{"The": true, "Retries": true, "We": true, "I": false, "Stripe": false, "": false} {
		if got := IsCommonWord(word); got != want {
			t.Errorf("IsCommonWord(%q) = %t", word, got)
		}
	}
}

func FuzzJudge(f *testing.F) {
	for _, seed := range []string{"if", "we want to", "`", "\"\" -", "a: b, then", "is", "when, once; and"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		judgeStatement(text, text)
		JudgeReason(text)
		if got := Judge(DeferLabel+"x"+text, ""); got != Deferred {
			t.Errorf("a deferral of %q is %d", text, got)
		}
	})
}
