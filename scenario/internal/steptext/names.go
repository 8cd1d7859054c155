package steptext

import "strings"

// Space matches what separates the words of a step, and ObjectByID a value such as `object 34`.
const (
	Space      = `[\s\x{a0}]+`
	ObjectByID = `(?:object|(?:l['’])?oggetto)` + Space + `[^\s"]+`
)

// MaxWaited is the most turns that one step may wait.
const MaxWaited = 100_000

// LookUp finds what a step's value names, however its quotes and apostrophes were typed.
func LookUp[T any](argument string, find func(name string) (T, error)) (T, error) {
	name := Name(argument)
	for _, reading := range Readings(name) {
		if found, err := find(reading); err == nil {
			return found, nil
		}
	}
	return find(name)
}

// Name reads text in quotes, a number or id, or `object 34`.
func Name(argument string) string {
	if strings.ContainsRune(`"“„”«`, []rune(argument)[0]) && len([]rune(argument)) > 1 {
		return Unquote(argument)
	}
	if words := strings.Fields(argument); len(words) == 2 {
		return "object " + PlainNumber(words[1])
	}
	return PlainNumber(argument)
}

// PlainNumber drops a plus sign and leading zeros from a number of any size, and leaves anything else alone.
func PlainNumber(s string) string {
	digits, negative := strings.CutPrefix(strings.TrimPrefix(s, "+"), "-")
	if digits == "" || strings.Trim(digits, "0123456789") != "" {
		return s
	}
	digits = strings.TrimLeft(digits, "0")
	switch {
	case digits == "":
		return "0"
	case negative:
		return "-" + digits
	}
	return digits
}
