// Package solver finds the value of every position by retrograde analysis.
package solver
