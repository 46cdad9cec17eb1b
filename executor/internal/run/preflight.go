package run

import (
	"cmp"
	"context"
	"path"
	"slices"

	"example.com/specvise/executor/internal/attempt"
	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/toolchain"
	"example.com/specvise/internal/repo/workspace"
)

const notFoundStatus = 127

// preflight tries all that a task will need, before any agent is paid for.
func preflight(ctx context.Context, f *runstate.Feature, in attempt.Runner) error {
	tip, c := f.Branch.Tip(), f.Source.Config
	in.Report.Say("", progress.Prepare, "building on "+f.Branch.Name())
	commands := slices.Concat(c.Build, c.Keep)
	for _, u := range f.Plan.Units {
		commands = slices.Concat(commands, u.Checks(), u.Keeps)
	}
	if err := cmp.Or(f.Branch.CheckCanLand(ctx), workspace.CheckCommands(ctx, f.Repo, commands)); err != nil {
		return err
	}
	if in.Workspace.Policy.Sandbox == nil {
		if err := saveUncommitted(ctx, f, in.Report); err != nil {
			return err
		}
	}
	warnings, err := in.Workspace.Inspect(ctx, tip)
	if err != nil {
		return err
	}
	lacking, err := workspace.CheckNeeds(ctx, f.Repo, c)
	if err != nil {
		return err
	}
	if why := gate.CannotStart(ctx, in.Workspace, checksOf(slices.DeleteFunc(slices.Clone(f.Plan.Units), f.Branch.IsDone))); why != "" {
		lacking = append(lacking, why+"; unless its task brings that, the task stops after one attempt")
	}
	for _, warning := range append(warnings, lacking...) {
		in.Report.Say("", progress.Warning, warning)
	}
	switch failure, err := in.Gate.Build(ctx, tip, tip); {
	case err != nil:
		return err
	case failure == nil:
		return tryKeeps(ctx, f, in)
	case failure.Exit.Code == notFoundStatus:
		return failure.Fault(c)
	default:
		in.Report.Say("", progress.Warning, "no task can land until one mends the build, which is red before the run: "+failure.Error())
		return nil
	}
}

func tryKeeps(ctx context.Context, f *runstate.Feature, in attempt.Runner) error {
	tip, c := f.Branch.Tip(), f.Source.Config
	var green []string
	for _, keep := range c.Keep {
		check, err := in.Gate.RunOne(ctx, tip, tip, keep)
		if err != nil {
			return err
		}
		blindness, err := in.Gate.Blindness(ctx, tip, check)
		isToTurnGreen := slices.Contains(checksOf(f.Plan.Units), check.Command) && check.Outcome != gate.TimedOut
		switch {
		case err != nil:
			return err
		case check.Status == notFoundStatus:
			return fault.At(c.Path(), 0, "a keep command cannot be run: "+check.Explain(), "install what it needs, or add a setup command").WithKind(fault.Waiting)
		case blindness != "" && !isToTurnGreen:
			return fault.At(c.Path(), c.LineOf(check.Command), "a keep command could guard nothing, since in a fresh checkout "+blindness+":", gate.BlindHint).
				With(check.Explain()).WithKind(fault.Waiting)
		case check.Status != 0:
			in.Report.Say("", progress.Warning, "`"+check.Command+"` is red before the run; a task is blamed only for what it breaks")
		case check.Outcome == gate.Pass && !check.Tests.IsCompiled() && !toolchain.OnlyChecks(check.Command):
			green = append(green, check.Command)
		}
	}
	return checkSuiteSeesWorkspace(ctx, f, in, green)
}

// checkSuiteSeesWorkspace breaks all the code, and leaves the tests. A suite that stays green is testing something else.
func checkSuiteSeesWorkspace(ctx context.Context, f *runstate.Feature, in attempt.Runner, green []string) error {
	tip := f.Branch.Tip()
	var blind []string
	if len(green) > 0 {
		broken, err := withBrokenCode(ctx, f.Repo, tip, green)
		if err != nil || broken == tip {
			return err
		}
		checks, err := in.Gate.Run(ctx, tip, broken, green...)
		blind = slices.DeleteFunc(slices.Clone(green), func(keep string) bool { return checks[keep].Outcome != gate.Pass })
		if err != nil || len(blind) == 0 {
			return err
		}
	}
	installs := slices.DeleteFunc(workspace.Installs(f.Repo.Root), func(i workspace.Install) bool { return i.IsEditable && len(blind) == 0 })
	for _, install := range installs {
		if len(blind) > 0 && len(blind) == len(green) {
			return fault.At(install.Record, 0, "`"+blind[0]+"` passes with all the code in its workspace broken, and this project is installed here, so that copy is what it tests",
				workspace.InstallHint)
		}
		in.Report.Say("", progress.Warning, "checks may test the copy of this project that "+install.Record+" records; "+workspace.InstallHint)
	}
	for _, command := range blind {
		in.Report.Say("", progress.Warning, "`"+command+"` passes with all the code in its workspace broken, so it tests none of that code, or another copy; "+
			"if setup makes such a copy, move that step to `build`")
	}
	return nil
}

// withBrokenCode spoils every script that is neither a test nor a setting. A compiler is given its
// files, but an interpreter looks for them, and may find others. Without tests, it returns the commit.
func withBrokenCode(ctx context.Context, repo *git.Repo, commit string, commands []string) (string, error) {
	files, err := repo.Files(ctx, commit)
	if err != nil {
		return "", err
	}
	var code []string
	tested := map[string]bool{}
	for name, e := range files {
		switch ext := path.Ext(name); {
		case !toolchain.IsInterpreted(name), e.Mode == "120000", e.Mode == "160000", toolchain.IsSetting(name), path.Base(name) == "setup.py":
		case gate.IsTestSide(name, commands):
			tested[ext] = true
		default:
			code = append(code, name)
		}
	}
	if !slices.ContainsFunc(code, func(name string) bool { return tested[path.Ext(name)] }) {
		return commit, nil
	}
	garbage, err := repo.Write(ctx, code[0], []byte("<?php )( specvise broke this file, to see whether a test notices\n"))
	if err != nil {
		return "", err
	}
	broken := map[string]git.Entry{}
	for _, name := range code {
		broken[name] = git.Entry{Mode: files[name].Mode, Object: garbage}
	}
	return repo.Edit(ctx, commit, broken)
}
