package lsp

import (
	"bufio"
	"errors"
	"io"

	"github.com/sourcegraph/jsonrpc2"

	"example.com/specvise/internal/fault"
)

// pipes are the server's two streams. Closing them is left to their owner.
type pipes struct {
	io.Reader
	io.Writer
}

func (pipes) Close() error { return nil }

// codec tells the server why the input ended, which the connection would only log.
type codec struct {
	jsonrpc2.VSCodeObjectCodec
	end func(error)
}

func (c codec) ReadObject(in *bufio.Reader, message any) error {
	err := c.VSCodeObjectCodec.ReadObject(in, message)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.EOF):
		c.end(nil)
	default:
		c.end(fault.At("standard input", 0, "this is no message of the Language Server Protocol: "+err.Error(),
			"let an editor start `specvise lsp`, or use `specvise lint`"))
	}
	return io.EOF
}
