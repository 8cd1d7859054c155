// Package property runs property tests so that they try the same cases every time.
package property

import (
	"flag"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

var seedOnce = sync.OnceValue(func() error {
	if flag.Lookup("rapid.seed").Value.String() != "0" {
		return nil
	}
	return flag.Set("rapid.seed", "1")
})

// Check is [rapid.Check] with a fixed seed, unless -rapid.seed gives another.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if err := seedOnce(); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, property)
}
