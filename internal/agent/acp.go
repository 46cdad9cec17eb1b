package agent

import (
	"cmp"
	"context"
	"errors"

	"github.com/coder/acp-go-sdk"

	"example.com/specvise/internal/fault"
)

// acpAgent is a program that speaks the Agent Client Protocol on its standard streams.
type acpAgent struct {
	launch                func(Role) (args, env []string)
	launchModel           string // the model, if launch chooses it
	sessionModel          string // the model, if it is to be chosen in the session
	countsLastRequestOnly bool   // so its token counts are no totals
}

// acpTurn is how far a conversation got.
type acpTurn struct {
	model    string
	response acp.PromptResponse
	err      error
}

// Run implements Agent.
func (a acpAgent) Run(ctx context.Context, req Request) (Result, error) {
	link := newACPLink(acpClient{req.Role})
	stream := newACPStream(req)
	running, stop := context.WithCancel(ctx)
	defer stop()
	turns := make(chan acpTurn, 1)
	go func() {
		turns <- a.converse(ctx, link.conn, req)
		stop() // the program would wait for another prompt
	}()

	args, env := a.launch(req.Role)
	end, err := follow(running, req, req.command(args, link.stdin, env...), func(line []byte, stop func()) {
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
	case turn.err != nil && neverStarted(end.Exit):
		return result, commandNotStarted(end.lastWords)
	}
	return result, nil
}

func (a acpAgent) converse(ctx context.Context, conn *acp.ClientSideConnection, req Request) acpTurn {
	if _, err := conn.Initialize(ctx, acp.InitializeRequest{ProtocolVersion: acp.ProtocolVersionNumber}); err != nil {
		return acpTurn{err: err}
	}
	session, err := conn.NewSession(ctx, acp.NewSessionRequest{Cwd: req.Dir, McpServers: []acp.McpServer{}})
	if err != nil {
		return acpTurn{err: err}
	}
	model, err := a.chooseModel(ctx, conn, session)
	if err != nil {
		return acpTurn{err: err}
	}
	response, err := conn.Prompt(ctx, acp.PromptRequest{SessionId: session.SessionId, Prompt: []acp.ContentBlock{acp.TextBlock(req.prompt())}})
	return acpTurn{model, response, err}
}

// chooseModel returns the name of the model that the session will use, if that is known.
func (a acpAgent) chooseModel(ctx context.Context, conn *acp.ClientSideConnection, session acp.NewSessionResponse) (string, error) {
	for _, setting := range session.ConfigOptions {
		choice := setting.Select
		if choice == nil || choice.Category == nil || *choice.Category != acp.SessionConfigOptionCategoryModel {
			continue
		}
		if a.sessionModel == "" {
			return cmp.Or(a.launchModel, string(choice.CurrentValue)), nil
		}
		_, err := conn.SetSessionConfigOption(ctx, acp.SetSessionConfigOptionRequest{ValueId: &acp.SetSessionConfigOptionValueId{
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
