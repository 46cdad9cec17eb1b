package sentence_test

import (
	"testing"

	"example.com/specvise/internal/text/sentence"
)

func TestTitleKeepsTheWords(t *testing.T) {
	for text, want := range map[string]string{
		"no colour, no pager":                                    "No colour, no pager",
		"iOS gets a badge.":                                      "iOS gets a badge",
		"paid_at is set once":                                    "paid_at is set once",
		"The release has to be undone: git revert.":              "The release has to be undone: git revert",
		"The migration stops halfway. Decided: rerun it.":        "The migration stops halfway: rerun it",
		"When a link has expired, the server shall answer 410.":  "When a link has expired, the server shall answer 410",
		"**User Story:** As a clerk, I want tags, so that I win": "As a clerk, I want tags",
		"リンクの期限が切れたら410を返す。":                                     "リンクの期限が切れたら410を返す",

		"Export every order as one row. The header names each column and its unit.":           "Export every order as one row",
		"Given a cart with two items and a coupon, when it is paid, then it is empty.":        "When it is paid, then it is empty",
		"new table events (id pk, kind, payload (json), seen_at, done_at), add `f (x)` too":   "New table events, add `f (x)` too",
		"When a link is older than its owner allows, or revoked, the server shall answer 410": "The server shall answer 410",
		"WHEN the queue has been empty for ten minutes or more THEN the worker SHALL stop":    "The worker SHALL stop",
		"Keep one row for each order that was paid and shipped in the last thirty days":       "Keep one row for each order that was paid and shipped …",
	} {
		if got := sentence.Title(text, 60); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
