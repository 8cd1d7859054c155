package diagram

// Cost is what one value of a level adds to a sum. It is not negative.
type Cost struct{ Value, Cost int }

// AtMost returns the states whose costs add up to no more than a limit.
// Each level's costs are in ascending order of value, and a value that is not listed costs nothing.
func (s *Store) AtMost(costs [][]Cost, limit int) Set {
	built := map[[2]int]Set{}
	var build func(level, left int) Set
	build = func(level, left int) Set {
		if left < 0 {
			return Empty
		}
		if level == int(s.levels) {
			return full
		}
		if n, ok := built[[2]int{level, left}]; ok {
			return n
		}
		base, next := len(s.stack), int32(-Largest)
		for _, c := range costs[level] {
			value := bounded(c.Value)
			if next < value {
				s.push(base, next, value-1, build(level+1, left))
			}
			s.push(base, value, value, build(level+1, left-c.Cost))
			next = value + 1
		}
		s.push(base, next, Largest, build(level+1, left))
		built[[2]int{level, left}] = s.node(int32(level), base)
		return built[[2]int{level, left}]
	}
	return build(0, limit)
}
