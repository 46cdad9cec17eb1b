// Wordcount prints how many words its standard input holds.
package main

import (
	"fmt"
	"io"
	"os"

	"example.com/wordcount/count"
)

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(_ []string, stdin io.Reader, stdout, stderr io.Writer) int {
	words, err := count.Words(stdin)
	if err != nil {
		fmt.Fprintln(stderr, "wordcount:", err)
		return 1
	}
	fmt.Fprintln(stdout, len(words))
	return 0
}
