package render

import (
	"fmt"

	"example.com/specvise/internal/plan/omission"
)

// LeftOut prints what a plan leaves undone, so that "done" is not taken for the whole file.
func (p *Printer) LeftOut(omissions []omission.Omission) {
	const most = 20
	if len(omissions) == 0 {
		return
	}
	p.write("\n", p.paint(yellow, "Left out of the plan:"), "\n")
	for _, o := range omissions[:min(len(omissions), most)] {
		p.write("  ", Safe(p.wrap(fmt.Sprintf("%s:%d: %s", o.Place.Doc.Path, o.Place.Line(), o.Reason), 4)), "\n")
	}
	if n := len(omissions) - most; n > 0 {
		p.write(p.paint(dim, fmt.Sprintf("  (and %d more; `specvise show` prints all that was and was not read)", n)), "\n")
	}
}
