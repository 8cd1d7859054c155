package project

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"awstest/internal/text"
)

// ParseTime reads a length of time such as 90s, 2m or 1h30m. A bare number is seconds.
func ParseTime(s string) (time.Duration, error) {
	spelled := strings.ToLower(strings.Join(strings.Fields(s), ""))
	if _, err := strconv.ParseFloat(spelled, 64); err == nil {
		spelled += "s"
	}
	length, err := time.ParseDuration(spelled)
	if err != nil || length <= 0 {
		return 0, fmt.Errorf("%q is not a length of time; write it like 90s, 2m or 1h", text.Clip(s, maxShown))
	}
	return length, nil
}

var amount = regexp.MustCompile(`^(\d+(?:\.\d+)?) *([a-z]*)$`)

var units = map[string]float64{
	"": 1, "b": 1,
	"kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12,
	"kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30, "tib": 1 << 40,
	"k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "t": 1 << 40,
}

// ParseMemory reads an amount of memory such as 500MB or 4GiB, and returns it in bytes.
func ParseMemory(s string) (int64, error) {
	const least, most = 1e6, 1 << 60
	if parts := amount.FindStringSubmatch(strings.ToLower(strings.TrimSpace(s))); parts != nil {
		number, err := strconv.ParseFloat(parts[1], 64)
		if size := number * units[parts[2]]; err == nil && least <= size && size <= most {
			return int64(size), nil
		}
	}
	return 0, fmt.Errorf("%q is not an amount of memory to work in; write it like 500MB or 4GiB", text.Clip(s, maxShown))
}
