//go:build full

package prover

import (
	"os"
	"testing"

	"morris/db"
)

func TestWholeGameHasACertificate(t *testing.T) {
	d, err := db.Open(os.Getenv("MORRIS_DB"), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	if size := len(prove(t, d, d.Rules().Start())); size > 300e6 {
		t.Errorf("the certificate has %d bytes, want at most 300 MB", size)
	}
}
