package main

// version names the source, however it is built. The Makefile reads it from this line.
const version = "0.3.0"
