package record

import (
	"regexp"
	"strings"
)

// These find where a diagram and its caption end. The engine reads them.
var (
	diagramTop  = regexp.MustCompile(`(?i)^[\s\d]*[wb.·]([-–—─-╿ ]{2,}[wb.·]){2}[\s\d]*$|^[\s\d]*[wb.·]([-–—─-╿][wb.·]){2}[\s\d]*$`)
	diagramRow  = regexp.MustCompile(`(?i)^[-–—─-╿|/\\\s\dwb.·]*$`)
	diagramEdge = regexp.MustCompile("(?i)^[-–—─-╿|/\\\\\\s`]*$")
	fileLetters = regexp.MustCompile(`(?i)^\s*[a-g](\s+[a-g]){6}\s*$`)

	caption     = regexp.MustCompile(`(?i)^\s*((white|black|w|b)\b|[wb.…]{8}|[o@*]{8}/|mfen)`)
	moreCaption = regexp.MustCompile(`(?i)^\s*([wb] \d|[wb.…]{24}|plies without)|\bhands?\b`)

	// What query and play print below the caption.
	verdictLine = regexp.MustCompile(`^((White|Black) (to|has) |The game is )`)
	reportLine  = regexp.MustCompile(`^($|(White|Black)'s moves|The database |Warning: |Plies without |  \S+ +(win|draw|loss|unknown)\b)`)
	perfectPlay = regexp.MustCompile(`^(Perfect play:|One way to the end:|  \d+\.)`)
)

func startsDiagram(line string) bool {
	const longest = 300
	inner := strings.Trim(line, " \t0123456789") // most lines have moves in them or begin with a board, which spares the patterns
	return len(line) < longest && len(inner) >= len(".-.-.") && !strings.ContainsAny(inner, "1234567") &&
		strings.Trim(inner[:2], "WB.") != "" && (diagramTop.MatchString(line) || fileLetters.MatchString(line))
}

// takeDiagram returns a diagram with its caption, and skips Morris's own report on the position.
func (l *lines) takeDiagram() string {
	const ranks, mostLines = 7, 60
	var diagram []string
	for rows := 0; len(diagram) < mostLines; diagram = append(diagram, l.take()) {
		if l.nextIs(0, diagramEdge) || l.nextIs(0, fileLetters) {
			continue
		}
		if rows++; rows > ranks || !l.nextIs(0, diagramRow) {
			break
		}
	}
	if l.nextIs(0, caption) {
		sentence := strings.Contains(strings.ToLower(l.ahead[0]), " to ")
		if diagram = append(diagram, l.take()); !sentence {
			l.skipReport()
		} else if l.nextIs(0, moreCaption) {
			diagram = append(diagram, l.take())
		}
	}
	return strings.Join(diagram, "\n")
}

func (l *lines) skipReport() {
	if next, _ := l.peek(0); strings.Contains(next, "/") && l.nextIs(1, verdictLine) {
		l.take() // the position again, as --notation asks
	}
	if !l.nextIs(0, verdictLine) {
		return
	}
	for l.take(); l.nextIs(0, reportLine); {
		l.take()
	}
	if next, _ := l.peek(0); strings.HasSuffix(next, ":") {
		for l.nextIs(0, perfectPlay) {
			l.take()
		}
	}
}

// nextIs reports whether there is a line after so many, of the kind that the pattern matches.
func (l *lines) nextIs(i int, pattern *regexp.Regexp) bool {
	const longest = 1000
	text, ok := l.peek(i)
	return ok && len(text) < longest && pattern.MatchString(text)
}
