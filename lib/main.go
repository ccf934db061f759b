//go:build cgo

// Lib is the C library that morris.h declares, and the one package that uses cgo.
// "make lib" builds it. A call comes in by entry.c, and goes on to the function
// here that has "morris_go" for "morris" in its name.
package main

func main() {}
