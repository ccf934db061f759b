package review_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"morris/cmd/internal/review"
	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/dbtest"
)

func reading(d *db.DB) record.Options { return record.Options{Rules: d.Rules(), Start: d.Start()} }

func TestStreamKeepsTheOrder(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	var text strings.Builder
	const games = 300
	for i := range games {
		if i%10 == 0 {
			text.WriteString("d6 d6 *\n")
		} else {
			fmt.Fprintf(&text, "[White \"player %d\"] %s *\n", i%3, []string{"a7 a1 d7 d1 b6 g1xb6", "d6", "d6"}[i%3])
		}
	}
	players, seen := review.Players{}, 0
	err := review.Stream(t.Context(), d, strings.NewReader(text.String()), reading(d), 4, review.Extras{}, func(a *play.Analysis, err error) error {
		fault, _ := errors.AsType[*record.Error](err)
		switch seen++; {
		case seen%10 == 1 && fault != nil && fault.Game == seen:
		case err == nil && a.Game.Number == seen:
			players.Add(a)
		default:
			t.Errorf("game %d gives %+v, %v", seen, a, err)
		}
		return nil
	})
	totals := players.Totals()
	if err != nil || seen != games || len(totals) != 4 || totals[0].Name != "Black" || totals[0].Games != 270 {
		t.Fatalf("%d games give %+v, %v", seen, totals, err)
	}
	if first := totals[1]; first.Name != "player 0" || first.Games != 90 || first.Moves != 270 || first.WinToLoss != 90 || first.Unknown != 0 {
		t.Errorf("the first player has %+v", first)
	}
}

func TestStreamDoesNotWaitForARead(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	for _, want := range []error{errors.New("the disk is full"), context.Canceled} {
		stalled, writer := io.Pipe()
		defer writer.Close()
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		games := io.MultiReader(strings.NewReader(strings.Repeat("d6 d2 *\n", 3)), stalled)
		err := review.Stream(ctx, d, games, reading(d), 2, review.Extras{}, func(*play.Analysis, error) error {
			if errors.Is(want, context.Canceled) {
				interrupt()
				return nil
			}
			return want
		})
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestPlayersStayWithinBounds(t *testing.T) {
	players := review.Players{}
	for i := range 12_000 {
		players.Add(&play.Analysis{Game: &record.Game{Tags: []record.Tag{{Name: "White", Value: fmt.Sprint(i)}}}})
	}
	if totals := players.Totals(); len(totals) != 10_001 || totals[1].Name != "" || totals[1].Games != 2001 {
		t.Errorf("%d totals, which start %+v", len(totals), totals[:2])
	}
}

// A counting reader says when its text has been read to the end.
type counting struct {
	io.Reader
	ended func()
}

func (c counting) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	if err != nil {
		c.ended()
	}
	return n, err
}

func TestStreamHoldsFewLongGames(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	text := `[FEN "white a7 b6 c5 e3 black a1 b2 c3 e5 w"]` + strings.Repeat("\na7-d7 a1-d1 d7-a7 d1-a1", 15_000)
	var (
		held  atomic.Int32
		games []io.Reader
	)
	for range 5 {
		games = append(games, counting{strings.NewReader(text), func() {
			if n := held.Add(1); n > 2 {
				t.Errorf("%d games are in memory", n)
			}
		}}, strings.NewReader(" *\n"))
	}
	err := review.Stream(t.Context(), d, io.MultiReader(games...), record.Options{}, 2, review.Extras{}, func(_ *play.Analysis, err error) error {
		time.Sleep(200 * time.Millisecond) // so that the reading could get ahead
		held.Add(-1)
		return err
	})
	if err != nil || held.Load() != 0 {
		t.Errorf("%v, with %d games left", err, held.Load())
	}
}
