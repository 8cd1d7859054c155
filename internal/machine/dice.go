package machine

// Luck fixes the outcome of every test of chance.
type Luck uint8

// The kinds of luck. Never makes each percentage draw 99, and Always makes it 0.
const (
	Seeded Luck = iota
	Never
	Always
)

// Dice are a game's source of chance: the given draws first, then a generator
// that is the same on every platform. A copy goes on independently.
type Dice struct {
	Given []int
	Luck  Luck
	Seed  uint64
}

// roll returns a number from lo to hi. It is not ok if a given draw was outside them.
func (d *Dice) roll(lo, hi int, percentage bool) (x int, ok bool) {
	switch {
	case len(d.Given) > 0:
		x, d.Given = d.Given[0], d.Given[1:]
		return min(max(x, lo), hi), lo <= x && x <= hi
	case percentage && d.Luck == Never:
		return hi, true
	case percentage && d.Luck == Always:
		return lo, true
	}
	// This is the SplitMix64 sequence. Stored transcripts depend on it.
	d.Seed += 0x9e3779b97f4a7c15
	z := d.Seed
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return lo + int((z^z>>31)%uint64(hi-lo+1)), true
}
