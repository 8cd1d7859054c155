package explorer_test

import (
	"slices"
	"strings"
	"testing"

	"awstest/explorer"
)

func TestWhatFollowsALoadCounts(t *testing.T) {
	for _, load := range []sketch{"LOAD", "RAMLOAD"} {
		checkBehaviours(t, []behaviour{{
			name: string(load) + " and then the way to win",
			game: "hall: IF VERB pray THEN " + load + ` SET 1 WAIT ENDIF
				hall: IF VERB use AND SET? 1 THEN MESS won EXIT ENDIF`,
			verdicts: "yes none", walkthrough: "pray, use",
		}, {
			name:     string(load) + " and then a trap",
			game:     keyGame + "hall: IF VERB pray THEN " + load + " TO key nowhere WAIT ENDIF pray",
			verdicts: "yes found", findings: []string{"unwinnable-state at pray in hall: pray"},
		}})
	}
}

// TestACheckpointIsAGap has games in which a load by the story changes the answer. It must not be taken to find nothing.
func TestACheckpointIsAGap(t *testing.T) {
	for name, c := range map[string]struct {
		game sketch
		want string
	}{
		"it rescues the player from a pit": {pitGame + `
			high: IF RES? 1 THEN SET 1 RAMSAVE ENDIF
			cellar: IF VERB jump THEN RAMLOAD WAIT ENDIF`, "yes unknown"},
		"it is the only way to win": {`
			hall > cellar
			high: IF RES? 1 THEN SET 1 RAMSAVE ENDIF
			cellar: IF VERB jump THEN RAMLOAD SET 2 WAIT ENDIF
			hall: IF VERB use AND SET? 2 THEN MESS won EXIT ENDIF`, "unknown unknown"},
	} {
		t.Run(name, func(t *testing.T) {
			byEveryMethod(t, c.game, explorer.Options{Win: won}, func(t *testing.T, d *draft, result *explorer.Result) {
				if verdictsOf(result) != c.want || result.AllCauses || slices.ContainsFunc(result.Findings, failsBuild) {
					t.Errorf("got %q with %q, want %q and no error", verdictsOf(result), d.findingsOf(result), c.want)
				}
				checkList(t, "gaps", []string{"awstest cannot follow *load*"}, result.Gaps)
			})
		})
	}
}

func TestAGoalThatIsWrittenWholeMayAlsoBeComposed(t *testing.T) {
	const goal = "text:says hello.The game says bye"
	source := sketch(`hall = study
		study: IF VERB use THEN MESSNOLF hello MESS bye EXIT ENDIF
		study: IF VERB dig AND SET? 1 THEN MESS fell EXIT ENDIF`).draft().source()
	whole := strings.Replace(source, "The game says fell.", "It says hello.The game says bye.", 1)
	game := openText(t, "sketch.aws", whole)
	for _, method := range everyMethod {
		result := explore(t, game, explorer.Options{Win: goal, Method: method, Time: ampleTime})
		if got := spellRoute(result.Walkthrough.Commands, nil); verdictsOf(result) != "yes none" || got != "north, use" {
			t.Errorf("%s: the verdicts are %q, and the walkthrough is %q", method, verdictsOf(result), got)
		}
	}
}

func TestAMistypedGoalIsAGapThatSaysSo(t *testing.T) {
	options := explorer.Options{Win: "text:The gaem says won"}
	byEveryMethod(t, keyGame, options, func(t *testing.T, _ *draft, result *explorer.Result) {
		checkList(t, "gaps", []string{"*check the spelling. Did you mean *The game says won*"}, result.Gaps)
	})
}
