package rules

import "example.com/specvise/spec"

var needsPerson = Rule{
	ID:       "plan/needs-person",
	Summary:  "A step that no agent can or may do",
	Why:      "An agent cannot check by eye, and may not move the plan. A run leaves that box open, and nothing else shows that it was never done.",
	Hint:     "make it a task of its own with Kind: manual, so that the run waits for you, or put a check that a command can do in its place",
	Severity: Warning,
	Bad:      "## Tasks\n- [ ] **T1** Store links\n  - [ ] Manually verify that a link opens\n",
	Good:     "## Tasks\n- [ ] **T1** Store links\n- [ ] **T2** Manually verify that a link opens\n  - Kind: manual\n",
	run: func(p *pass) {
		first := true // one is enough to send the author through the list
		for _, t := range p.Tasks {
			if t.Done || t.Dropped || t.Kind == spec.ManualTask {
				continue
			}
			for _, step := range t.ManualSteps {
				f := p.reportf(step, "this part of task %s needs a person, so a run will leave it open", t.ID)
				if !first || t.Optional {
					f.Severity = Info
				}
				first = first && t.Optional
			}
		}
	},
}
