package wander_test

import (
	"testing"

	"awstest/engine"
)

func TestWhyGivesTheFactsOfEveryTest(t *testing.T) {
	const misc = " words\nlamp 0 -1\nkey 0 2\n\n variables\n5 3\n6 40\n"
	for action, want := range map[string]string{
		"x t?key":        `t?key ("key" is in Den)`,
		"x o?ghost":      `o?ghost ("ghost" is nowhere)`,
		"x t?lamp@2":     `t?lamp@2 ("lamp" is carried, and the player is in Hall)`,
		"x o?%INP_W2%":   `o?%INP_W2% (no object is named)`,
		"x v>5.%6%":      `v>5.%6% (variable 5 is 3, and variable 6 is 40)`,
		"x v?INP_W2.key": `v?INP_W2.key (INP_W2 is missing)`,
		"x v?CUR_LOC.2":  `v?CUR_LOC.2 (CUR_LOC is 1)`,
		"x s?2.1":        `s?2.1 (the state of location 2 is 0)`,
		"x s?%6%.1":      `s?%6%.1 (there is no location 40)`,
		"x b>1.4":        `b>1.4 (the been counter of location 1 is 1)`,
		"x c?0":          `c?0 (the chance did not come up)`,
		`x\ key`:         `the command lacks "key"`,
		`x\ N1`:          `the command lacks a number`,
	} {
		p := start(t, write(t, misc, "#1 Hall\n "+action+"\n#2 Den\n"), engine.Setup{})
		play(t, p, "x")
		if why := p.Why(); len(why) != 1 || why[0].Test != want {
			t.Errorf("%s: got %+v, want %s", action, why, want)
		}
	}
}
