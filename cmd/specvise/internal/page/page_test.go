package page

import (
	"crypto/sha256"
	"encoding/base64"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/executor"
)

// reportSaying has the text in every field that a spec, an agent or a check can fill.
func reportSaying(text string) *executor.Report {
	texts := []string{text}
	criterion := executor.CriterionReport{ID: text, Said: text, Built: text, Where: texts, Checks: texts, Gap: text, Verdict: "missing"}
	return &executor.Report{
		Feature: text, Branch: text,
		Tasks: []executor.TaskReport{
			{
				ID: text, Title: text, Status: executor.Failed, Reason: text, Commit: text, Criteria: []executor.CriterionReport{criterion},
				Files: texts, Extra: texts, Decisions: texts, Warnings: texts,
			},
			{ID: "T2", Status: executor.Blocked, Needs: texts},
		},
		Coverage: []executor.Coverage{{Requirement: text, Criterion: text, Said: text, Tasks: texts}},
		Holdout:  executor.Holdout{Checked: 1, Failed: 1, FalsePasses: texts},
		Audit:    executor.Audit{Runs: []executor.AgentRun{{Task: text, Estimate: 1, Budget: 2}}},
	}
}

func mustDraw(t *testing.T, r *executor.Report) string {
	t.Helper()
	page, err := Report(r)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func TestTextAddsNoElementOrAttribute(t *testing.T) {
	tag, value := regexp.MustCompile(`<[^>]*>`), regexp.MustCompile(`"[^"]*"`)
	skeleton := func(text string) []string {
		return tag.FindAllString(value.ReplaceAllString(mustDraw(t, reportSaying(text)), ""), -1)
	}
	want := skeleton("word")
	for _, text := range []string{"<script>alert(1)</script>", `" onclick="x`, "</title></style></text></svg><img src=x>", "<!--", "{{.Styles}}"} {
		if !slices.Equal(skeleton(text), want) {
			t.Errorf("%q changed the markup", text)
		}
	}
}

func TestPolicyAllowsOnlyTheStyleSheet(t *testing.T) {
	page := mustDraw(t, reportSaying("word"))
	hash := sha256.Sum256([]byte(regexp.MustCompile(`(?s)<style>(.*)</style>`).FindStringSubmatch(page)[1]))
	if want := "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "';"; !strings.Contains(html.UnescapeString(page), want) {
		t.Errorf("the policy is not %s", want)
	}
	if found := regexp.MustCompile(`<script| style=| src=|href="[^#]|url\([^#]|@import`).FindString(page); found != "" {
		t.Errorf("the page has %q, which its policy would block", found)
	}
	for _, link := range regexp.MustCompile(`href="#([^"]*)"`).FindAllStringSubmatch(page, -1) {
		if !strings.Contains(page, ` id="`+link[1]+`"`) {
			t.Errorf("the link to %s leads nowhere", link[1])
		}
	}
}

func TestContextBarShowsTheFullestAttempt(t *testing.T) {
	page := mustDraw(t, &executor.Report{
		Tasks: []executor.TaskReport{{ID: "T1"}, {ID: "T2"}, {ID: "T3"}},
		Audit: executor.Audit{Runs: []executor.AgentRun{
			{Task: "T1", Attempt: 1, Estimate: 20, Peak: 200, Budget: 100},
			{Task: "T1", Attempt: 2, Estimate: 30, Peak: 50, Budget: 100},
			{Task: "T3", Attempt: 1, Estimate: 40, Budget: 100},
		}},
	})
	bars := regexp.MustCompile(`(?s)<div class="bar .*?</div>`).FindAllString(page, -1)
	if len(bars) != 2 {
		t.Fatalf("%d bars, want one for each of the two tasks that ran", len(bars))
	}
	for i, want := range []string{
		`bad.*>T1<.*viewBox="0 0 200 16".*"peak" y="5" width="200".*x1="100".*>200 &gt; 100<`,
		`fair.*>T3<.*viewBox="0 0 200 16".*"peak" y="5" width="0".*"estimate" y="2.5" width="40".*>~40 of 100<`,
	} {
		if !regexp.MustCompile("(?s)" + want).MatchString(bars[i]) {
			t.Errorf("%s\ndoes not match %s", bars[i], want)
		}
	}
}

func TestATaskComesAfterAllThatItNeeds(t *testing.T) {
	v := view{Tasks: newTasks(&executor.Report{Tasks: []executor.TaskReport{
		{ID: "A"}, {ID: "B", Needs: []string{"A"}}, {ID: "C", Needs: []string{"A", "B"}}, {ID: "D"}, {ID: "E", Needs: []string{"D"}},
	}})}
	var waves strings.Builder
	for _, wave := range v.Waves() {
		for _, task := range wave {
			waves.WriteString(task.ID)
		}
		waves.WriteString(";")
	}
	if got, want := waves.String(), "AD;BE;C;"; got != want {
		t.Errorf("the waves are %s, want %s", got, want)
	}
}

func TestOnlyCodeAndBoldWordsAreMarkedUp(t *testing.T) {
	for text, want := range map[string]string{
		"**WHEN** `a **b**` runs": "<b>WHEN</b> <code>a **b**</code> runs",
		"api/** and docs/**":      "api/** and docs/**",
		"one ` tick\nand ` more":  "one ` tick\nand ` more",
		"`<i>`":                   "<code>&lt;i&gt;</code>",
	} {
		if !strings.Contains(mustDraw(t, reportSaying(text)), "<h1>"+want+"</h1>") {
			t.Errorf("%q is not drawn as %s", text, want)
		}
	}
}

// Kiro numbers its tasks and its criteria alike.
func TestConcernLeadsToTheTaskThatOwesTheCriterion(t *testing.T) {
	page := mustDraw(t, &executor.Report{Tasks: []executor.TaskReport{
		{ID: "1.1", Status: executor.Done, Evidence: executor.Independent},
		{ID: "2.1", Status: executor.Done, Evidence: executor.NoEvidence, Criteria: []executor.CriterionReport{{ID: "1.1", Said: "unproved", Evidence: executor.NoEvidence}}},
	}})
	if want := `<a href="#task-2">1.1</a> unproved`; !strings.Contains(page, want) {
		t.Errorf("the page lacks %s", want)
	}
}
