package main

import (
	"bufio"
	"errors"
	"io"
	"regexp"
	"strings"
)

// readPositionLine returns a line without its comment. Of one that passes the reader's buffer, and so is no position, it keeps only the start.
func readPositionLine(in *bufio.Reader) (string, error) {
	line, more, err := in.ReadLine()
	text := string(line)
	if !more {
		text, _, _ = strings.Cut(text, "#")
		return strings.TrimSpace(text), err
	}
	for more && err == nil {
		_, more, err = in.ReadLine()
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return text, err
}

// isRemark recognises blank lines, the fence of a code block, and the heading of a column.
func isRemark(line string) bool {
	first, _, _ := strings.Cut(strings.ToLower(strings.NewReplacer("\t", " ", ",", " ", ";", " ", `"`, "", ":", "").Replace(line)), " ")
	return line == "" || strings.HasPrefix(line, "```") || (first == "board" || first == "position" || first == "positions") && !strings.ContainsAny(line, "./")
}

var (
	capitalisedWords = regexp.MustCompile(`^"?\p{Lu}\S*\s+\S`)
	traceOfPosition  = regexp.MustCompile(`(?i)[wb.…]{5}|[*@]|mfen|\b[a-g][1-7]\b`)
)

// isTitle recognises words that begin with a capital and cannot be a mistyped position.
func isTitle(line string) bool {
	return capitalisedWords.MatchString(line) && !traceOfPosition.MatchString(line)
}
