package web

import (
	"context"
	"slices"
	"strings"

	"morris/cmd/internal/wire"
	"morris/db/play"
	"morris/engine"
)

// infoReply tells the page what game it shows.
type infoReply struct {
	Variant   string              `json:"variant"`
	Rules     string              `json:"rules"`
	Switches  map[string]any      `json:"switches"`
	Lessons   map[string][]string `json:"lessons"` // the sentences of the rules, by topic
	Men       int                 `json:"men"`
	MostOwed  int                 `json:"most_owed"`
	DrawLimit int                 `json:"draw_limit"`
	Distance  string              `json:"distance"`
	Start     string              `json:"start"`
	Points    []string            `json:"points"`
	Lines     [][]string          `json:"lines"`
	Levels    []string            `json:"levels"`
	Endings   []string            `json:"endings"`
}

func (a *api) info(context.Context, request) (any, error) {
	sectors, err := a.DB.Sectors()
	if err != nil {
		return nil, err
	}
	start := a.DB.Start()
	men := max(a.rules.Men(), start.Total(engine.White), start.Total(engine.Black))
	reply := infoReply{
		Variant:   a.rules.String(),
		Rules:     a.rules.Describe(),
		Switches:  map[string]any{},
		Lessons:   map[string][]string{},
		Men:       men,
		MostOwed:  a.rules.MostCaptures(),
		DrawLimit: a.rules.DrawLimit,
		Distance:  a.DB.Distance().String(),
		Start:     start.String(),
		Points:    names(engine.AllPoints),
		Lines:     a.linesWithin(engine.AllPoints),
		Levels:    wire.Texts(play.Levels()),
		Endings:   wire.Texts(slices.DeleteFunc(sectors, func(s engine.Sector) bool { return !isEnding(s) })),
	}
	for _, s := range engine.Switches() {
		setting := s.In(a.rules)
		if reply.Switches[strings.ReplaceAll(s.Name, "-", "_")] = setting.Value; setting.Sentence != "" && s.Matters(a.rules, men) {
			reply.Lessons[s.Topic] = append(reply.Lessons[s.Topic], setting.Sentence)
		}
	}
	return reply, nil
}

func isEnding(s engine.Sector) bool { return s.MoverHand+s.OpponentHand == 0 }

// linesWithin returns the lines that lie wholly in one of the sets, each from end to end.
func (a *api) linesWithin(sets ...engine.Set) [][]string {
	lines := [][]string{}
	for _, line := range a.rules.Board.Lines() {
		if slices.ContainsFunc(sets, func(s engine.Set) bool { return s.Has(line[0]) && s.Has(line[1]) && s.Has(line[2]) }) {
			lines = append(lines, wire.Texts(line[:]))
		}
	}
	return lines
}
