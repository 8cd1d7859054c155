//go:build !windows

package console

import "os"

// enableEscapes has nothing to do here: a terminal that cannot obey escape sequences says so in TERM.
func enableEscapes(*os.File) bool { return true }
