package main

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/keyrace/keyrace/bench"
)

// parseMessageSize reads a value of --message.
func parseMessageSize(text string) (int, error) {
	size, err := humanize.ParseBytes(text)
	// "1,5MB" would be read as 15 MB.
	if err != nil || strings.Contains(text, ",") || size < 1 || size > bench.MaxMessageBytes {
		return 0, fmt.Errorf("--message must be a size from 1 byte to %s, such as 32, 1kB or 1MB, not %q",
			humanize.IBytes(bench.MaxMessageBytes), text)
	}
	return int(size), nil
}

func parseMessageSizes(texts []string) ([]int, error) {
	var sizes []int
	for _, text := range texts {
		size, err := parseMessageSize(text)
		if err != nil {
			return nil, err
		}
		sizes = append(sizes, size)
	}
	return sizes, nil
}
