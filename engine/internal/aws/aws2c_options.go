package aws

import (
	"errors"
	"fmt"
	"strings"

	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// Options are those of aws2c's options that change how a game builds or plays.
type Options struct {
	// given says that the author ships the game through aws2c.
	given bool

	namedMessages bool // -m
	compressed    bool // -c
	sixDirections bool // -d
	noWeights     bool // -w
	noLight       bool // -l
	noClock       bool // -k or -kk
	hashedWords   bool // -3
	packedWords   bool // -5
}

// ParseOptions reads aws2c's options as they are written in a makefile.
func ParseOptions(written string) (Options, error) {
	o, resources := Options{given: true}, false
	switches := map[string]*bool{
		"-m": &o.namedMessages, "-c": &o.compressed, "-d": &o.sixDirections, "-w": &o.noWeights, "-l": &o.noLight,
		"-k": &o.noClock, "-kk": &o.noClock, "-3": &o.hashedWords, "-5": &o.packedWords, "-R": &resources,
		"-u": nil, "-r": nil, "-s": nil, "-p": nil, "-n": nil, "-f": nil, "--verbose": nil,
	}
	fileNames := map[string]int{"-f": 1, "-R": 2}
	for fields := strings.Fields(written); len(fields) > 0; {
		option := fields[0]
		on, known := switches[option]
		switch {
		case !known:
			shown := text.Clip(option, 30)
			return o, fmt.Errorf(`aws2c has no option %q; give its options one by one, as in "-m -c -3"`, shown)
		case len(fields) <= fileNames[option]:
			needed := text.Count(fileNames[option], "file name")
			return o, fmt.Errorf("aws2c's option %s needs %s after it", option, needed)
		case on != nil:
			*on = true
		}
		fields = fields[1+fileNames[option]:]
	}
	switch {
	case o.hashedWords && o.packedWords:
		return o, errors.New("aws2c takes -3 or -5, but not both; remove one")
	case resources && (!o.namedMessages || !o.compressed):
		return o, errors.New("aws2c's option -R needs -m and -c; add them")
	}
	return o, nil
}

// Ship returns an AWS game whose warnings are about what aws2c builds with some options.
// It plays as before. A game of another format is returned as it is.
func Ship(g machine.Game, options Options) (machine.Game, error) {
	if own, ok := g.(*game); ok {
		return load(own.path, own.data, options)
	}
	return g, nil
}

// IsShipped reports whether a game is an AWS game that [Ship] has returned.
func IsShipped(g machine.Game) bool {
	own, ok := g.(*game)
	return ok && own.options.given
}

// StopsBuild reports whether a finding of lint keeps a shipped game from being built.
func StopsBuild(f findings.Finding) bool {
	return f.Kind == kindRefused && f.Severity == findings.Error
}
