package rules

// reviewRules have no check of their own: an agent finds them, and package lint verifies its quotations.
var reviewRules = []Rule{
	{
		ID: "review/contradiction", Severity: Warning,
		Summary: "Two places that cannot both be followed (with --agent)",
		Why:     "Each task is built from the part of the feature that it is shown, so two values or two names for one thing both get built.",
		Hint:    "decide which holds, and correct the other",
		Bad:     "## Requirements\n- **R1** A link shall expire after 30 days.\n- **R2** The server shall warn the owner on day 55, before the link expires.\n",
		Good:    "## Requirements\n- **R1** A link shall expire after 30 days.\n- **R2** The server shall warn the owner on day 25, before the link expires.\n",
	},
	{
		ID: "review/gap", Severity: Warning,
		Summary: "Behaviour that must be guessed (with --agent)",
		Why:     "An agent does not stop at an open decision. It picks an answer, and the next task may pick another.",
		Hint:    "decide it, and write it down",
		Bad:     "## Requirements\n- **R1** A link shall expire 30 days after its last visit.\n",
		Good:    "## Requirements\n- **R1** A link shall expire 30 days after its last visit, or after it was made if it has had none.\n",
	},
	{
		ID: "review/coverage", Severity: Warning,
		Summary: "Something that is asked for and that no task builds, or the reverse (with --agent)",
		Why:     "A task can cite a requirement and still leave half of it out. The run then ends with every box ticked.",
		Hint:    "give the work to a task, or take it out of the feature",
		Bad:     "## Requirements\n- **R1** The export shall write CSV and JSON.\n## Tasks\n- [ ] **T1** Write the CSV export\n  - Covers: R1\n",
		Good:    "## Requirements\n- **R1** The export shall write CSV and JSON.\n## Tasks\n- [ ] **T1** Write the CSV and JSON exports\n  - Covers: R1\n",
	},
	{
		ID: "review/order", Severity: Warning,
		Summary: "A task that cannot be done or checked where it stands (with --agent)",
		Why:     "An agent that lacks what a later task makes either fails or invents its own, which the later task then builds again.",
		Hint:    "move the task, or say what it needs",
		Bad:     "## Tasks\n- [ ] **T1** List the links by expiry date\n- [ ] **T2** Store an expiry date with each link\n  - Needs: T1\n",
		Good:    "## Tasks\n- [ ] **T1** Store an expiry date with each link\n- [ ] **T2** List the links by expiry date\n  - Needs: T1\n",
	},
	{
		ID: "review/repository", Severity: Warning,
		Summary: "A claim about the repository that is false (with --agent)",
		Why:     "An agent that is sent to code which is not there, or is not as described, bends either the code or the task. The example is for a repository that has no cache.",
		Hint:    "say what the repository really has, or add a task that changes it",
		Bad:     "## Tasks\n- [ ] **T1** Keep expired links in the existing cache\n",
		Good:    "## Tasks\n- [ ] **T1** Add a cache, and keep expired links in it\n",
	},
}
