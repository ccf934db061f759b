package solver

// SolveWith is Solve with given kernels.
var SolveWith = solve
