//go:build unix && !linux

package program

// Only Linux lets a process adopt its descendants. Elsewhere one that leaves the process group is out of reach.

func adoptOrphans() {}
func killOrphans()  {}
