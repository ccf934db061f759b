package verify

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/omit"
	"morris/internal/storage/sectorfile"
)

// A forgery is a sector's file in memory, to be changed and then saved with right checksums.
type forgery struct {
	dir     string
	rules   engine.Rules
	sector  engine.Sector
	scores  []cell.Score // none for a sector that is dropped
	summary []sectorfile.Count
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sector(mover, opponent, moverHand, opponentHand int) engine.Sector {
	return engine.Sector{Mover: mover, Opponent: opponent, MoverHand: moverHand, OpponentHand: opponentHand}
}

func rulesNamed(t testing.TB, name string) engine.Rules {
	t.Helper()
	rules, err := engine.ParseRules(name)
	must(t, err)
	return rules
}

func copyOf(t testing.TB, dir string) string {
	t.Helper()
	to := t.TempDir()
	must(t, os.CopyFS(to, os.DirFS(dir)))
	return to
}

func load(t testing.TB, dir string, s engine.Sector) *forgery {
	t.Helper()
	rules, err := sectorfile.ReadLabel(dir)
	must(t, err)
	file, err := sectorfile.Open(dir, rules, s)
	must(t, err)
	defer file.Close()
	f := &forgery{dir: dir, rules: rules, sector: s, scores: make([]cell.Score, file.Cells())}
	cells := make([]byte, file.Cells())
	must(t, file.ReadCells(cells, 0))
	for i, c := range cells {
		if f.scores[i], err = file.Score(i, c); err != nil {
			t.Fatal(err)
		}
	}
	f.summary, err = file.Summary()
	must(t, err)
	return f
}

func (f *forgery) save(t testing.TB) {
	t.Helper()
	scale, cells := cell.ScaleOf(f.rules), make([]byte, len(f.scores))
	var longs []cell.Long
	for i, score := range f.scores {
		if cells[i] = scale.Cell(score); scale.IsLong(cells[i]) {
			longs = append(longs, cell.Long{Index: uint32(i), Plies: uint16(score.Plies())})
		}
	}
	file, err := os.Create(sectorfile.Path(f.dir, f.sector))
	must(t, err)
	w := sectorfile.NewWriter(file, f.rules, f.sector)
	for run := range sectorfile.Runs(len(cells)) {
		must(t, w.WriteRun(run, sectorfile.Run(cells, run)))
	}
	must(t, w.Finish(longs, f.summary))
	must(t, file.Close())
}

func (f *forgery) position(at int) engine.Position {
	return f.sector.Position(index.For(f.sector).Position(at))
}

func (f *forgery) copies(at int) []int {
	layout := index.For(f.sector)
	mover, opponent := layout.Position(at)
	return layout.AppendCopies(nil, mover, opponent)
}

// find returns a cell that suits, from the second half of the sector if it can.
func (f *forgery) find(t testing.TB, suits func(at int) bool) int {
	t.Helper()
	for i := range f.scores {
		if at := (i + len(f.scores)/2) % len(f.scores); suits(at) {
			return at
		}
	}
	t.Fatalf("no cell of sector %v suits the test", f.sector)
	return 0
}

// drop leaves out the values of all the sectors that a small database does without.
func drop(t testing.TB, dir string) {
	t.Helper()
	sectors, err := sectorfile.List(dir)
	must(t, err)
	rules, err := sectorfile.ReadLabel(dir)
	must(t, err)
	for _, s := range sectors {
		if omit.FromFolder(rules, s) {
			f := load(t, dir, s)
			f.scores = nil
			f.save(t)
		}
	}
}

// invent makes a sector with any values at all, the same for symmetric positions.
func invent(dir string, rules engine.Rules, s engine.Sector, score func(engine.Position) cell.Score) *forgery {
	layout := index.For(s)
	f := &forgery{dir: dir, rules: rules, sector: s, scores: make([]cell.Score, layout.Size)}
	var copies []int
	for class := range layout.Classes() {
		v := score(s.Position(class.Mover, class.Opponent))
		copies = layout.AppendCopies(copies[:0], class.Mover, class.Opponent)
		for _, at := range copies {
			f.scores[at] = v
		}
	}
	return f
}

// summarize counts the values in the obvious way.
func (f *forgery) summarize() {
	lines := map[cell.Score]sectorfile.Count{}
	for class := range index.For(f.sector).Classes() {
		images := map[[2]engine.Set]bool{}
		for y := range engine.Symmetry(engine.Symmetries) {
			images[[2]engine.Set{y.Apply(class.Mover), y.Apply(class.Opponent)}] = true
		}
		score := f.scores[class.Index]
		line := lines[score]
		lines[score] = sectorfile.Count{Score: score, Example: uint32(class.Index), Positions: line.Positions + uint64(len(images)), Classes: line.Classes + 1}
	}
	f.summary = slices.SortedFunc(maps.Values(lines), func(a, b sectorfile.Count) int { return cmp.Compare(b.Score, a.Score) })
}

// inventSuccessors returns a folder with random values in the sectors that s needs. The
// distances go up to the draw limit or, without one, well past those that have a grade.
func inventSuccessors(t testing.TB, rules engine.Rules, s engine.Sector) string {
	t.Helper()
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	must(t, os.WriteFile(dir+"/"+sectorfile.LabelName, sectorfile.Label(rules), 0o600))
	for _, next := range newGame(rules).needs(s) {
		invent(dir, rules, next, func(engine.Position) cell.Score {
			plies := 2 * random.IntN(150)
			if rules.DrawLimit > 0 {
				plies = random.IntN(rules.DrawLimit)
			}
			switch random.IntN(16) { // with more losses, the best move would nearly always be a quick win
			case 0:
				return cell.Loss(plies)
			case 1:
				return 0
			}
			return cell.Win(plies + 1)
		}).save(t)
	}
	return dir
}

// inventWithSuccessors adds s itself, with the values that the engine's moves give.
func inventWithSuccessors(t testing.TB, rules engine.Rules, s engine.Sector) *forgery {
	t.Helper()
	return replay(t, inventSuccessors(t, rules, s), s, func(engine.Move) bool { return true })
}

// replay gives each position of a sector the value of the best among some of its moves, with counts to match.
func replay(t testing.TB, dir string, s engine.Sector, allowed func(engine.Move) bool) *forgery {
	t.Helper()
	d := dbtest.OpenPath(t, dir)
	f := invent(dir, d.Rules(), s, func(p engine.Position) cell.Score {
		moves, err := d.Moves(p)
		must(t, err)
		v := lost
		if best := slices.IndexFunc(moves, func(m db.Move) bool { return allowed(m.Move) }); best >= 0 {
			v = valueOf(moves[best].Value)
		}
		switch v.result {
		case db.Win:
			return cell.Win(v.plies)
		case db.Loss:
			return cell.Loss(v.plies)
		default:
			return 0
		}
	})
	f.summarize()
	f.save(t)
	return f
}
