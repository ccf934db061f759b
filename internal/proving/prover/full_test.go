//go:build full

package prover

import (
	"os"
	"testing"

	"morris/db"
)

func TestWholeGameHasACertificate(t *testing.T) {
	d, err := db.Open(os.Getenv("MORRIS_DB"), &db.Options{CacheBytes: 1280 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	if size := len(prove(t, d, d.Rules().Start())); size >= 1e9 {
		t.Errorf("the certificate has %d bytes, want under 1 GB", size)
	}
}
