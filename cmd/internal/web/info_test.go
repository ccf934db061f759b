package web

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"morris/engine"
)

func TestThePageTranslatesEveryRule(t *testing.T) {
	texts, err := os.ReadFile("page/texts.js")
	lessons, err2 := os.ReadFile("page/rules.js")
	if err != nil || err2 != nil {
		t.Fatal(err, err2)
	}
	number := regexp.MustCompile(`\d+`)
	for _, s := range engine.Switches() {
		if !strings.Contains(string(lessons), `about("`+s.Topic+`")`) {
			t.Errorf("page/rules.js has no picture for the topic %q", s.Topic)
		}
		for _, setting := range s.Settings() {
			if row := `["` + number.ReplaceAllString(setting.Sentence, "{n}") + `", `; setting.Sentence != "" && !strings.Contains(string(texts), row) {
				t.Errorf("page/texts.js lacks the row %s", row)
			}
		}
	}
}
