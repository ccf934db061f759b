package batch

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// reserved lists the options of sbatch that would undo the order of the jobs, or hide them or their IDs.
var reserved = []string{"array", "chdir", "clusters", "comment", "dependency", "job-name", "kill-on-invalid-dep", "quiet", "test-only", "wait", "wrap"}

// CheckOption refuses what cannot be passed on to sbatch.
func CheckOption(option string) error {
	rest, long := strings.CutPrefix(option, "--")
	name, _, _ := strings.Cut(rest, "=")
	if !long || name == "" || strings.Contains(name, " ") {
		return fmt.Errorf("%q is not one long option of sbatch, such as --partition=short", option)
	}
	if i := slices.IndexFunc(reserved, func(full string) bool { return strings.HasPrefix(full, name) }); i >= 0 { // sbatch takes abbreviations
		return fmt.Errorf("sbatch's --%s would upset the plan: leave it out", reserved[i])
	}
	return nil
}

// checkVariables refuses those that act as a reserved option which Morris does not itself give.
func checkVariables() error {
	for _, name := range []string{"SBATCH_ARRAY_INX", "SBATCH_CLUSTERS", "SBATCH_WAIT"} {
		if _, set := os.LookupEnv(name); set {
			return fmt.Errorf("the variable %s would upset the plan: unset it", name)
		}
	}
	return nil
}

// given returns what the user has set an option of sbatch to, or else its variable.
func (s *submission) given(option string) string {
	for _, o := range slices.Backward(s.Sbatch) {
		if name, value, _ := strings.Cut(o[2:], "="); name == option || name != "mem" && strings.HasPrefix(option, name) {
			return value
		}
	}
	return os.Getenv("SBATCH_" + strings.ToUpper(strings.ReplaceAll(option, "-", "_")))
}

// resources returns the options that ask for what a job needs. They are generous,
// as a cluster's cores and disks may be slow, and grow with each attempt.
func (s *submission) resources(j Job) []string {
	minutes := s.Attempt * (10 + int(10*j.work/time.Duration(j.Cores)/time.Minute))
	if s.mostMinutes > 0 {
		minutes = min(minutes, s.mostMinutes)
	}
	args, memory := []string{"--nodes=1", "--ntasks=1", fmt.Sprint("--time=", minutes)}, int(j.Memory*int64(4+s.Attempt)/4>>20)
	if perCore := s.given("mem-per-cpu"); perCore == "" && s.given("mem-per-gpu") == "" { // the three exclude each other
		args = append(args, fmt.Sprintf("--mem=%dM", memory))
	} else if each := mebibytes(perCore); each > 0 && s.given("mem") == "" {
		j.Cores = max(j.Cores, (memory+each-1)/each) // the only way to more memory
	}
	if s.given("cpus-per-gpu") == "" {
		args = append(args, fmt.Sprint("--cpus-per-task=", j.Cores))
	}
	return args
}

// mebibytes reads a size as sbatch does. It returns 0 for what is none.
func mebibytes(size string) int {
	n, unit := 0, 'M'
	_, _ = fmt.Sscanf(strings.ToUpper(size), "%d%c", &n, &unit)
	return n << (10 * (strings.IndexRune("KMGT", unit) + 1)) >> 20
}

// partitionMinutes returns the least time limit of the partitions that the jobs go to, or 0 if they have none.
func (s *submission) partitionMinutes(ctx context.Context) (least int, _ error) {
	output, err := call(ctx, "sinfo", "--all", "--noheader", "--format=%P %l")
	named := s.given("partition")
	for line := range strings.Lines(output) {
		name, limit, _ := strings.Cut(strings.TrimSpace(line), " ")
		name, usual := strings.CutSuffix(name, "*")
		if minutes := minutesOf(limit); minutes > 0 && (least == 0 || minutes < least) && (usual && named == "" || slices.Contains(strings.Split(named, ","), name)) {
			least = minutes
		}
	}
	return least, err
}

// minutesOf reads sinfo's [[DAYS-]HOURS:]MINUTES:SECONDS, and gives 0 for "infinite".
func minutesOf(limit string) (minutes int) {
	parts := strings.FieldsFunc("0-0-0-0-"+limit, func(r rune) bool { return r == '-' || r == ':' })
	for i, unit := range []int{24 * 60, 60, 1} {
		n, _ := strconv.Atoi(parts[len(parts)-4+i])
		minutes += n * unit
	}
	return minutes
}
