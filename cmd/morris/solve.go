package main

import (
	"cmp"
	"context"
	"runtime/pprof"
	"time"

	"github.com/spf13/pflag"

	"morris/cmd/internal/answer"
	"morris/db"
	"morris/engine"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/lists"
	"morris/internal/system/parallel"
	"morris/internal/system/safefile"
	"morris/solver"
)

var solveCommand = command{
	name:    "solve",
	summary: "solve the game, or a part of it, into a database",
	usage:   "[--men N | --hands W,B | --endgames N | --position P | --sector S] [FLAGS]",
	help: `
Finds who wins every position, and in how many plies. With no flags it solves the
whole game, which takes minutes, 4 GB of memory and 12 GB of disk, and prints the
value of the empty board.

It keeps what a folder already holds, and rebuilds what is damaged. After an
interruption, run it again. Several solves may share one folder.

Examples:
  morris solve --men 5
  morris solve --hands 6,4
  morris solve --endgames 6 --db endings
  morris solve --rules tournament
  morris solve --rules lasker --drop --dry-run
  morris solve --db /data/standard --slurm --sbatch=--partition=short
  morris solve --plan > plan.mk && make -j4 -f plan.mk`,
	define: defineSolve,
}

type solveFlags struct {
	*databaseFlags
	start          *startFlags
	endgames       int
	position       string
	sectors        []string
	memory         byteSize
	plan, dryRun   bool
	json           bool
	slurm          *slurmFlags
	options        solver.Options
	profileOutFile string
}

func defineSolve(flags *pflag.FlagSet) action {
	f := &solveFlags{databaseFlags: addFolderFlags(flags)}
	f.start = addStartFlags(flags, "solve the game")
	flags.IntVar(&f.endgames, "endgames", 0, "solve the positions with no men in hand and at most `N` a side")
	flags.StringVar(&f.position, "position", "", "solve just what position `P` needs")
	flags.StringArrayVar(&f.sectors, "sector", nil, "solve sector `S`, such as 5-4-2-2, and trust the files that are there")
	// The number may be meant for a larger machine, so it is left to the solver to cut it down.
	flags.IntVar(&f.options.Threads, "threads", parallel.Count(0), "work on `N` cores")
	flags.Var(&f.memory, "memory", "use at most this `SIZE` of memory, such as 3GiB")
	flags.BoolVar(&f.options.Drop, "drop", false, "save half the disk: drop the sectors that a short search recovers")
	flags.BoolVar(&f.options.Force, "force", false, "start even if the free disk or memory seems too little")
	flags.BoolVar(&f.options.PureGo, "pure-go", false, "use no vector instructions")
	flags.BoolVar(&f.json, "json", false, "print the progress and the outcome as JSON Lines")
	flags.BoolVar(&f.dryRun, "dry-run", false, "estimate the time, disk and memory, and solve nothing")
	flags.BoolVar(&f.plan, "plan", false, "print the steps as a Makefile, and solve nothing")
	f.slurm = addSlurmFlags(flags, &f.options)
	flags.StringVar(&f.profileOutFile, "cpu-profile", "", "write a profile for \"go tool pprof\" to `FILE`")
	return f.run
}

func (f *solveFlags) run(ctx context.Context, _ []string, std streams) error {
	log := &solveLog{streams: std, json: f.json, began: time.Now()}
	err := f.solve(ctx, log)
	log.finish(err)
	return err
}

func (f *solveFlags) check() error {
	if f.namesPack() {
		return usagef("%s names a pack or another file, and solve needs a folder: give one with --db", f.origin())
	}
	return cmp.Or(
		inRange("threads", f.options.Threads, 1, maxThreads),
		atMostOne(f.flags, "men", "hands", "endgames", "position", "sector"),
		atMostOne(f.flags, "plan", "dry-run", "slurm", "cpu-profile"),
		atMostOne(f.flags, "plan", "drop"),
		atMostOne(f.flags, "plan", "json"),
		f.slurm.check(),
	)
}

func (f *solveFlags) solve(ctx context.Context, log *solveLog) error {
	if err := f.check(); err != nil {
		return err
	}
	options := f.options
	options.Memory, options.Progress = int64(f.memory), log.progress
	options.TrustFiles = len(f.sectors) > 0 && !f.slurm.submit && !options.TargetsOnly || f.dryRun
	dir, err := f.path()
	if err != nil {
		return err
	}
	if options.Rules, err = f.rulesFor(dir); err != nil {
		return err
	}
	goal, err := f.goal(options.Rules)
	if err != nil {
		return err
	}
	switch options.Targets = goal.targets; {
	case f.plan:
		return printPlan(log.out, dir, options)
	case f.dryRun:
		estimate, err := solver.DryRun(ctx, dir, options)
		if err == nil {
			log.estimated(dir, options, estimate)
		}
		return err
	case f.slurm.submit:
		if done, err := f.slurm.submitMissing(ctx, dir, options, log); !done {
			return err
		}
		options.TrustFiles = true // they have just been checked, and all that is left is to drop some
	}
	err = profile(f.profileOutFile, dir, func() error {
		if err := f.slurm.cutFirst(ctx, dir, options.Rules); err != nil {
			return err
		}
		return solver.Solve(ctx, dir, options)
	})
	if err != nil {
		return err
	}
	return f.use(ctx, func(d *db.DB) error { return log.solved(d, dir, goal) })
}

// rulesFor returns the rules that the flags name, or else the folder's own.
func (f *solveFlags) rulesFor(dir string) (engine.Rules, error) {
	if held, found, err := solver.FolderRules(dir); !f.ruleFlags.given() && (found || err != nil) {
		return held, err
	}
	return f.rules()
}

// A goal is what a solve was asked for.
type goal struct {
	targets []engine.Sector
	// position is the one whose value is reported under the title, if that is not empty.
	position engine.Position
	title    string
}

func (f *solveFlags) goal(rules engine.Rules) (goal, error) {
	switch {
	case f.flags.Changed("endgames"):
		return goal{targets: []engine.Sector{{Mover: f.endgames, Opponent: f.endgames}}}, inRange("endgames", f.endgames, engine.MinMen, engine.MaxMen)
	case f.flags.Changed("position"):
		p, err := rules.ParsePosition(f.position)
		if err != nil {
			return goal{}, err
		}
		return goal{sectorsFor(rules, p), p, p.String()}, nil
	case f.flags.Changed("sector"):
		targets, err := parseSectors(rules, f.sectors)
		return goal{targets: targets}, err
	case f.start.given():
		start, err := f.start.position(rules.Start())
		hands, _ := answer.Hands(start)
		return goal{[]engine.Sector{start.Sector()}, start, "The empty board, " + hands}, err
	}
	return goal{nil, rules.Start(), "The empty board"}, nil
}

// sectorsFor returns the sectors on which the value of a position rests.
func sectorsFor(rules engine.Rules, p engine.Position) []engine.Sector {
	if p.Owed == 0 {
		return []engine.Sector{p.Sector()}
	}
	return lists.Map(rules.Moves(p), func(m engine.Move) engine.Sector { return rules.Apply(p, m).Sector() })
}

func parseSectors(rules engine.Rules, names []string) ([]engine.Sector, error) {
	sectors := make([]engine.Sector, len(names))
	for i, name := range names {
		s, err := engine.ParseSector(name)
		if err = cmp.Or(err, rules.CheckSector(s)); err != nil {
			return nil, usageError{err}
		}
		sectors[i] = s
	}
	return sectors, nil
}

// profile does some work on a database, and writes its profile if there is a path and the work succeeds.
func profile(path, database string, work func() error) error {
	if path == "" {
		return work()
	}
	if err := cmp.Or(sectorfile.Spare(database, path), safefile.CheckPath(path, true)); err != nil {
		return err
	}
	return safefile.Replace(path, func(draft *safefile.Draft) error {
		if err := pprof.StartCPUProfile(draft); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
		return work()
	})
}
