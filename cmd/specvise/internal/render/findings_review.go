package render

import "example.com/specvise/lint"

// Reviews prints how much of each review was proved, and on request why the rest was not.
func (p *Printer) Reviews(reviews []lint.Review, withReasons bool) {
	for _, r := range reviews {
		source, why := "", ""
		if r.Cached {
			source = " (cached)"
		}
		if len(r.Dropped) > 0 && !withReasons {
			why = " for want of proof; --verbose says why"
		}
		p.Linef("Review of %s%s: %s kept, %d dropped%s.", r.Path, source, Count(r.Kept, "finding"), len(r.Dropped), why)
		if withReasons {
			p.items("", "  dropped: ", r.Dropped)
		}
	}
}
