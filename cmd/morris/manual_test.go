package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	var (
		link    = regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`)
		heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
		dropped = regexp.MustCompile(`[^\w -]`) // from a heading, to make its anchor
	)
	const index = "../../docs/README.md"
	pages, _ := filepath.Glob("../../docs/*/*.md")
	for _, page := range pages {
		if name := filepath.ToSlash(page)[len("../../docs/"):]; !strings.Contains(string(mustRead(t, index)), "("+name+")") {
			t.Errorf("the index lacks %s", name)
		}
	}
	for _, page := range append(pages, index, "../../README.md") {
		for _, parts := range link.FindAllStringSubmatch(string(mustRead(t, page)), -1) {
			target := page
			if parts[1] != "" {
				target = filepath.Join(filepath.Dir(page), parts[1])
			}
			text, err := os.ReadFile(target)
			found := err == nil && parts[2] == ""
			for _, title := range heading.FindAllStringSubmatch(string(text), -1) {
				found = found || parts[2] == "#"+strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-")
			}
			if !found {
				t.Errorf("%s: the link to %s%s leads nowhere", page, parts[1], parts[2])
			}
		}
	}
}
