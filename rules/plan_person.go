package rules

import "example.com/specvise/spec"

var needsPerson = Rule{
	ID:      "plan/needs-person",
	Summary: "A step that no agent can or may do",
	Why: "An agent may not move the plan, and the gate refuses one that tries. It cannot check by eye either, which is only a note. " +
		"A run leaves such a box open.",
	Hint:     "make it a task of its own with Kind: manual, so that the run waits for you, or put a check that a command can do in its place",
	Severity: Warning,
	Bad:      "## Tasks\n- [ ] **T1** Store links\n  - [ ] Move this plan to `completed/`\n",
	Good:     "## Tasks\n- [ ] **T1** Store links\n- [ ] **T2** Move this plan to `completed/`\n  - Kind: manual\n",
	run: func(p *pass) {
		for _, t := range p.Tasks {
			if t.Done || t.Dropped || t.Kind == spec.ManualTask {
				continue
			}
			for _, step := range t.ManualSteps {
				if step.Forbidden {
					p.reportf(step.Place, "no agent may move the plan, so a run will leave this part of task %s open", t.ID)
				} else {
					p.reportf(step.Place, "this part of task %s needs a person, so a run will leave it open", t.ID).Severity = Info
				}
			}
		}
	},
}
