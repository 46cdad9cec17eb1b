package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/coder/acp-go-sdk"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/proc"
)

// acpAgent is a program that speaks the Agent Client Protocol on its standard streams.
type acpAgent struct {
	launch                func(Request) (acpLaunch, error)
	launchModel           string // the model, if launch chooses it
	sessionModel          string // the model, if it is to be chosen in the session
	countsLastRequestOnly bool   // so its token counts are no totals
	editsOnlyWorkspace    bool   // other edits are refused
	mayAuthenticate       bool   // the known programs do without, and Gemini CLI may drop its saved login if asked
}

// acpLaunch is how a program is started for one request.
type acpLaunch struct {
	args, env []string
	prompt    string
	tidy      func() // if set, is called once the program has read its settings
	restore   func() // if set, is called once the program has ended
}

// acpCommand is any agent that speaks the protocol. It is only as read-only as it asks for permission.
func acpCommand(command, model string) Agent {
	return acpAgent{sessionModel: model, mayAuthenticate: true, launch: func(req Request) (acpLaunch, error) {
		return acpLaunch{args: proc.Shell(command), prompt: req.prompt()}, nil
	}}
}

// acpTurn is how far a conversation got.
type acpTurn struct {
	model    string
	response acp.PromptResponse
	err      error
}

// Run implements Agent.
func (a acpAgent) Run(ctx context.Context, req Request) (Result, error) {
	launch, err := a.launch(req)
	if err != nil {
		return Result{}, err
	}
	if launch.restore != nil {
		defer launch.restore()
	}
	stream := newACPStream(req)
	link := newACPLink(func(call acp.ToolCallUpdate) bool { return stream.allows(call, a.editsOnlyWorkspace) })
	running, stop := context.WithCancel(ctx)
	defer stop()
	turns := make(chan acpTurn, 1)
	go func() {
		turns <- a.converse(ctx, link.conn, req.Dir, launch)
		stop() // the program would wait for another prompt
	}()

	end, err := follow(running, req, req.command(launch.args, link.stdin, launch.env...), func(line []byte, stop func()) {
		if kind := stream.read(line); !link.forward(kind, line) {
			stop()
		}
	})
	link.close()
	turn := <-turns

	result := stream.result(end, turn)
	if tokens := turn.response.Usage; tokens != nil && !a.countsLastRequestOnly {
		// Agents differ in whether their input count has the cached tokens. The total always does.
		result.Usage.InputTokens = int(max(tokens.InputTokens, tokens.TotalTokens-tokens.OutputTokens))
		result.Usage.OutputTokens = int(tokens.OutputTokens)
	}
	_, modelRefused := errors.AsType[*fault.Error](turn.err)
	switch {
	case ctx.Err() != nil:
		return result, ctx.Err()
	case err != nil && !errors.Is(err, context.Canceled):
		return result, err
	case modelRefused && result.Failure == Crashed:
		return result, turn.err
	case turn.err != nil:
		return result, end.notStarted()
	}
	return result, nil
}

func (a acpAgent) converse(ctx context.Context, conn *acp.Connection, dir string, launch acpLaunch) acpTurn {
	session, err := a.openSession(ctx, conn, dir)
	if launch.tidy != nil {
		launch.tidy()
	}
	if err != nil {
		return acpTurn{err: err}
	}
	model, err := a.chooseModel(ctx, conn, session)
	if err != nil {
		return acpTurn{err: err}
	}
	prompt := acp.PromptRequest{SessionId: session.SessionId, Prompt: []acp.ContentBlock{acp.TextBlock(launch.prompt)}}
	response, err := acp.SendRequest[acp.PromptResponse](conn, ctx, acp.AgentMethodSessionPrompt, prompt)
	return acpTurn{model, response, err}
}

// openSession logs in if the agent demands it and has just one way to do so. A choice among several is a person's.
func (a acpAgent) openSession(ctx context.Context, conn *acp.Connection, dir string) (acp.NewSessionResponse, error) {
	greeting, err := acp.SendRequest[acp.InitializeResponse](conn, ctx, acp.AgentMethodInitialize, acp.InitializeRequest{ProtocolVersion: acp.ProtocolVersionNumber})
	if err != nil {
		return acp.NewSessionResponse{}, err
	}
	request := acp.NewSessionRequest{Cwd: dir, McpServers: []acp.McpServer{}}
	session, err := acp.SendRequest[acp.NewSessionResponse](conn, ctx, acp.AgentMethodSessionNew, request)
	methods := slices.DeleteFunc(greeting.AuthMethods, func(m acp.AuthMethod) bool { return m.Agent == nil }) // the others need a terminal
	if refusal, ok := errors.AsType[*acp.RequestError](err); !ok || refusal.Code != acpAuthRequired || !a.mayAuthenticate || len(methods) != 1 {
		return session, err
	}
	if err := conn.SendRequestNoResult(ctx, acp.AgentMethodAuthenticate, acp.AuthenticateRequest{MethodId: methods[0].Agent.Id}); err != nil {
		return session, err
	}
	return acp.SendRequest[acp.NewSessionResponse](conn, ctx, acp.AgentMethodSessionNew, request)
}

// chooseModel returns the name of the model that the session will use, if that is known.
func (a acpAgent) chooseModel(ctx context.Context, conn *acp.Connection, session acp.NewSessionResponse) (string, error) {
	for _, setting := range session.ConfigOptions {
		choice := setting.Select
		if choice == nil || choice.Category == nil || *choice.Category != acp.SessionConfigOptionCategoryModel {
			continue
		}
		if a.sessionModel == "" {
			return cmp.Or(a.launchModel, string(choice.CurrentValue)), nil
		}
		err := conn.SendRequestNoResult(ctx, acp.AgentMethodSessionSetConfigOption, acp.SetSessionConfigOptionRequest{ValueId: &acp.SetSessionConfigOptionValueId{
			SessionId: session.SessionId, ConfigId: choice.Id, Value: acp.SessionConfigValueId(a.sessionModel),
		}})
		if err != nil {
			return "", fault.New("the agent did not accept the model "+a.sessionModel, "name it as the agent does, such as "+string(choice.CurrentValue))
		}
		return a.sessionModel, nil
	}
	if a.sessionModel != "" {
		return "", fault.New("the agent offers no choice of model", "remove the model from the config, and name it in the agent's command")
	}
	return a.launchModel, nil
}
