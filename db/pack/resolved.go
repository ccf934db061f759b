package pack

import "morris/internal/layout/cell"

// resolved is a sector in memory, with its distances to the next capture.
type resolved struct {
	cells []byte
	longs []cell.Long
}

func (r resolved) ReadRange(buffer []byte, start, end int) ([]byte, int, error) {
	return append(buffer[:0], r.cells[start:end]...), start, nil
}

func (r resolved) Score(at int, c byte) (cell.Score, error) {
	if i, found := cell.FindLong(r.longs, at); found {
		return r.longs[i].Score(c), nil
	}
	return cell.ToCapture.Score(c), nil
}

// scores lists those that occur, some of them more than once.
func (r resolved) scores() (scores []cell.Score) {
	var occurs [256]bool
	for _, c := range r.cells {
		occurs[c] = true
	}
	for c := range occurs {
		if occurs[c] && !cell.ToCapture.IsLong(byte(c)) {
			scores = append(scores, cell.ToCapture.Score(byte(c)))
		}
	}
	for _, l := range r.longs {
		scores = append(scores, l.Score(r.cells[l.Index]))
	}
	return scores
}
