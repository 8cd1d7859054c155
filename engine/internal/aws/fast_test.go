package aws

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"awstest/internal/machine"
	"awstest/internal/randomgames"
)

func TestRunDoesWhatStepsDo(t *testing.T) {
	verbs := []string{"north", "south", "take", "drop", "do1", "do2", "do3"}
	nouns := []string{"", " thing1", " thing2", " thing3", " thing2 thing1"}
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		generated := randomgames.AWS(r)
		g, err := load(generated.Main, []byte(generated.Files[generated.Main]), Options{})
		if err != nil {
			t.Fatal(err)
		}
		stepping := struct{ machine.Game }{g} // which is no Runner
		run := machine.NewRow(g.World())
		run.Detail, run.Dice.Seed = machine.Detail(seed%2), seed
		at := run.Run(g, g.Start(run, g.World().First))
		for turn := 0; turn < 40 && at.Waiting(); turn++ {
			phrase := verbs[r.IntN(len(verbs))] + nouns[r.IntN(len(nouns))]
			stepped := run.Clone()
			run = run.Clone()
			want := stepped.Answer(stepping, at, phrase, false)
			at = run.Answer(g, at, phrase, false)
			if at.Stop == machine.Broken && want == at {
				break // An endless turn is cut off after more rounds when its steps are fewer.
			}
			if at != want || !reflect.DeepEqual(run, stepped) {
				t.Fatalf("seed %d, turn %d, %q: Run gives %+v %+v, and Step %+v %+v",
					seed, turn, phrase, at, run.Log, want, stepped.Log)
			}
		}
	}
}
