package main

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"

	"github.com/dustin/go-humanize"
)

// A byteSize is a flag value such as "512MB" or "4GiB".
type byteSize int64

// bareUnit matches the end of a size such as "4G", which means GiB, as it does to Slurm.
var bareUnit = regexp.MustCompile(`(?i)[kmgt]$`)

func (s *byteSize) Set(text string) error {
	size, err := humanize.ParseBytes(bareUnit.ReplaceAllString(strings.TrimSpace(text), "${0}iB"))
	if err != nil || strings.Contains(text, ",") || size < 1 || size > 1<<50 { // "1,5GB" would be taken for 15
		return errors.New("give a size such as 500MB or 4GiB, from 1 byte to 1024TiB")
	}
	*s = byteSize(size)
	return nil
}

func (s *byteSize) String() string {
	if *s == 0 {
		return "0" // which pflag takes for "no default"
	}
	return fmt.Sprintf("%dMiB", *s>>20)
}

func (*byteSize) Type() string { return "size" }

// formatBytes writes a size in decimal units, as in "113.6 MB" or "11.48 GB".
func formatBytes(n int64) string { return humanize.SIWithDigits(float64(n), 1+int(min(n/1e9, 1)), "B") }

var plainWord = regexp.MustCompile(`^[\w./+-]+$`)

// shellQuote makes text one word of a command that the user may paste.
func shellQuote(text string) string {
	if runtime.GOOS == "windows" && !plainWord.MatchString(text) {
		return `"` + text + `"` // cmd.exe knows no other quotes, and no path there holds one
	}
	return posixQuote(text)
}

// posixQuote makes text one word of a POSIX shell's command line.
func posixQuote(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
