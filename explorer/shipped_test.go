package explorer_test

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
)

// In the dark study aws2c goes on using the exits of the hall, which has no way south.
const darkStudy = `
	hall = study
	hall: IF VERB jump THEN RESE 121 SET 5 GOTO study ENDIF jump
	hall: IF VERB pray AND SET? 5 THEN MESS won EXIT ENDIF pray
`

func exploreShipped(t *testing.T, d *draft, aws2c ...string) *explorer.Result {
	t.Helper()
	game := d.open(t)
	for _, options := range aws2c {
		var err error
		game, err = game.WithAws2c(options)
		must(t, err)
	}
	result, err := explorer.Explore(t.Context(), game, explorer.Options{Win: won})
	must(t, err)
	return result
}

func hasWarnings(route explorer.Route) bool {
	return slices.ContainsFunc(route.Transcript, func(turn engine.Turn) bool { return len(turn.Warnings) > 0 })
}

func ofKind(result *explorer.Result, kind string) []engine.Finding {
	return slices.DeleteFunc(slices.Clone(result.Findings), func(f engine.Finding) bool { return f.Kind != kind })
}

func TestTheWinAvoidsWhatTheShippedGamePlaysDifferently(t *testing.T) {
	for name, way := range map[string]string{
		"a longer way": "study: IF VERB dig AND SET? 6 THEN SET 5 WAIT ENDIF\nstudy: IF VERB dig THEN SET 6 WAIT ENDIF",
		"a lamp":       "study: IF VERB burn THEN SET 122 WAIT ENDIF",
	} {
		result := exploreShipped(t, sketch(darkStudy+way).draft(), "")
		if win := result.Walkthrough; result.Winnable != explorer.Yes || hasWarnings(win) || len(win.Commands) < 4 {
			t.Errorf("with %s, winnable is %s by %q", name, result.Winnable, win.Commands)
		}
		if !slices.Equal(result.Endings[0].Commands, result.Walkthrough.Commands) {
			t.Errorf("with %s, the winning ending keeps the route %q", name, result.Endings[0].Commands)
		}
		if found := ofKind(result, findings.ProgramDiffers); len(found) > 0 || !result.Complete {
			t.Errorf("with %s, complete is %v with %v", name, result.Complete, found)
		}
	}
}

func TestAGameThatOnlyADifferenceWins(t *testing.T) {
	d := sketch(darkStudy).draft()
	if result := exploreShipped(t, d); !hasWarnings(result.Walkthrough) || len(result.Findings) > 0 {
		t.Errorf("unshipped, the win is %q with %v", result.Walkthrough.Commands, result.Findings)
	}
	found := ofKind(exploreShipped(t, d, ""), findings.ProgramDiffers)
	if len(found) != 1 || !found[0].Fails(findings.Error) || d.label(found[0].Line) != "study" {
		t.Errorf("shipped, the findings are %v", found)
	}
}

func TestTheWinAvoidsATextThatTheShippedGameMisprints(t *testing.T) {
	d := sketch(`
		hall = study
		study: IF VERB dig THEN SET 5 WAIT ENDIF
		hall: IF VERB jump THEN MESS hello SET 5 WAIT ENDIF
		hall: IF VERB pray AND SET? 5 THEN MESS won EXIT ENDIF`).draft()
	d.lines[slices.Index(d.lines, "The game says hello.")] = `up\to`
	result, want := exploreShipped(t, d, ""), []string{"north", "dig", "south", "pray"}
	if !slices.Equal(result.Walkthrough.Commands, want) || len(result.Findings) > 0 {
		t.Errorf("the win is %q, with %v", result.Walkthrough.Commands, result.Findings)
	}
}

func TestAPromptThatComesMoreOftenSpoilsNoWin(t *testing.T) {
	// Message 1012 comes before the first four commands, and with -kk before every one.
	d := sketch(`
		hall: IF VERB push AND CTRLT 1 9 THEN INCR 1 WAIT ENDIF
		hall: IF VERB pray AND EQU? 1 6 THEN MESS won EXIT ENDIF`).draft()
	d.lines = slices.Insert(d.lines, slices.Index(d.lines, "MESSAGGI")+1, "1012", "What now?")
	result := exploreShipped(t, d, "-kk")
	if found := ofKind(result, findings.ProgramDiffers); len(found) > 0 || result.Winnable != explorer.Yes {
		t.Errorf("winnable is %s, with %v", result.Winnable, found)
	}
}

func TestAWinThatMayDifferIsUnknown(t *testing.T) {
	// With -kk the timer stands still, but a rule also sets it, and what comes of both is not followed.
	d := sketch(`
		hall: IF VERB push THEN CSET 126 3 WAIT ENDIF
		hall: IF VERB pray AND EQU? 126 2 THEN MESS won EXIT ENDIF`).draft()
	result := exploreShipped(t, d, "-kk")
	found := ofKind(result, findings.ProgramDiffers)
	if result.Winnable != explorer.Unknown || result.Decided() || len(found) != 1 || found[0].Fails(findings.Error) {
		t.Errorf("winnable is %s, with %v", result.Winnable, found)
	}
}

func TestAFindingsRouteAvoidsDifferencesAndIsStillLost(t *testing.T) {
	d := sketch(`
		hall = study
		key in hall
		hall: IF VERB jump THEN RESE 121 SET 5 GOTO study ENDIF
		low: IF VERB burn AND AT study THEN SET 122 WAIT ENDIF
		hall: IF VERB eat AND SET? 5 THEN TO key nowhere WAIT ENDIF eat
		hall: IF VERB use AND CARR key THEN MESS won EXIT ENDIF`).draft()
	result := exploreShipped(t, d)
	found := ofKind(result, findings.UnwinnableState)
	if len(found) != 1 || d.label(found[0].Line) != "eat" {
		t.Fatalf("the findings are %v", found)
	}
	route, want := result.Routes[found[0].ID], []string{"jump", "burn", "south", "eat"}
	if !slices.Equal(found[0].Commands, want) || hasWarnings(route) || route.Blamed != 4 || route.Fatal != 4 {
		t.Errorf("the route is %q, blamed at %d and fatal at %d", found[0].Commands, route.Blamed, route.Fatal)
	}
}

func TestAWinThatNeedsALostWordIsAnError(t *testing.T) {
	d := sketch(`
		hall: IF VERB push THEN MESS hello WAIT ENDIF
		hall: IF VERB pray THEN MESS won EXIT ENDIF`).draft()
	// With -3 these two words come out the same, and the later is lost.
	d.lines[slices.Index(d.lines, "PUSH")], d.lines[slices.Index(d.lines, "PRAY")] = "SHEET", "SLEEP"
	found := ofKind(exploreShipped(t, d, "-3"), findings.ProgramDiffers)
	if len(found) != 1 || !found[0].Fails(findings.Error) || d.label(found[0].Line) != "pray" {
		t.Errorf("the findings are %v", found)
	}
}

func TestAnAWSRuleListsItsMessages(t *testing.T) {
	game := sketch("high: IF AT hall THEN MESS hello MESSNOLF bye MESS CTR 1 WAIT MESS fell ENDIF").draft().open(t)
	world := game.Machine().World()
	var printed []string
	for _, id := range world.Rules[0].Prints {
		printed = append(printed, world.Texts[id].ID)
	}
	if want := []string{numberOf("hello"), numberOf("bye")}; !slices.Equal(printed, want) {
		t.Errorf("the rule prints %q, want %q", printed, want)
	}
}

func TestLookingAfterALoadIsNoGap(t *testing.T) {
	result := exploreShipped(t, sketch(`
		high: IF RES? 120 THEN MESS hello ENDIF
		low: IF VERB save THEN SAVE WAIT ENDIF
		low: IF VERB load THEN LOAD LOOK WAIT ENDIF
		hall: IF VERB pray THEN MESS won EXIT ENDIF`).draft())
	if !result.Complete {
		t.Errorf("the gaps are %q", result.Gaps)
	}
}

// The test binary stands in for a compiled game, when this argument and a game's path are given.
// It prints nothing for the command "dig", and dies.
const standIn = "stand-in"

func init() {
	if len(os.Args) != 3 || os.Args[1] != standIn {
		return
	}
	game, _ := engine.Open(os.Args[2])
	play, _ := game.Start(engine.Setup{Chance: engine.Always})
	for in := bufio.NewScanner(os.Stdin); ; _, _ = play.Type(in.Text()) {
		fmt.Print(play.Last().Output)
		if play.Ended() {
			os.Exit(0)
		}
		fmt.Print("> ")
		if !in.Scan() || in.Text() == "dig" {
			os.Exit(3)
		}
	}
}

// differences explores a sketch with a program that plays it with some replacements,
// and returns the label of each rule that differs.
func differences(t *testing.T, s sketch, replacements ...string) ([]string, *explorer.Result) {
	t.Helper()
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	d, built := s.draft(), sketch(strings.NewReplacer(replacements...).Replace(string(s))).draft().open(t)
	self, err := os.Executable()
	must(t, err)
	command := fmt.Sprintf(`"%s" %s "%s"`, self, standIn, built.Path())
	result, err := explorer.Explore(t.Context(), d.open(t), explorer.Options{Win: won, Program: command})
	must(t, err)
	var labels []string
	for _, f := range ofKind(result, findings.ProgramDiffers) {
		labels = append(labels, d.label(f.Line))
	}
	return labels, result
}

func TestEachRuleThatAProgramPlaysDifferentlyIsOneError(t *testing.T) {
	const game = `
		hall = study
		hall > cellar
		hall: IF VERB push THEN SET 1 MESS hello WAIT ENDIF push
		hall: IF VERB pull AND SET? 1 THEN SET 2 MESS saved WAIT ENDIF pull
		hall: IF VERB jump AND SET? 2 THEN GOTO tower ENDIF jump
		study: IF VERB burn AND SET? 3 THEN SET 2 MESS bye WAIT ENDIF burn
		study: IF VERB burn THEN SET 3 WAIT ENDIF
		tower: IF VERB eat THEN MESS fell WAIT ENDIF eat
		tower: IF VERB pray THEN MESS loaded MESS won EXIT ENDIF pray
		cellar: IF VERB use THEN MESS died EXIT ENDIF use`
	for name, c := range map[string]struct {
		replacements []string
		want         string
	}{
		"none":               {nil, ""},
		"several in a row":   {[]string{"S hello", "S bye", "S saved", "S bye", "MESS loaded", ""}, "push pull pray"},
		"one behind another": {[]string{"SET 1 MESS hello", "", "MESS fell", "MESS bye"}, "push eat"},
		"the wrong room":     {[]string{"GOTO tower", "GOTO study", "MESS died", "MESS bye"}, "jump use"},
	} {
		if labels, result := differences(t, game, c.replacements...); strings.Join(labels, " ") != c.want {
			t.Errorf("with %s, the differences are at %q, want %q\n%v", name, labels, c.want, result.Findings)
		}
	}
}

func TestAProgramThatDiesLeavesTheResultUndecided(t *testing.T) {
	labels, result := differences(t, `
		hall: IF VERB dig THEN MESS fell WAIT ENDIF dig
		hall: IF VERB push THEN MESS hello MESS bye WAIT ENDIF push
		hall: IF VERB pray THEN MESS won EXIT ENDIF`, "MESS hello", "")
	if !slices.Equal(labels, []string{"dig", "push"}) || result.Decided() {
		t.Fatalf("decided is %v, and the differences are at %q", result.Decided(), labels)
	}
	if f := ofKind(result, findings.ProgramDiffers)[0]; !strings.Contains(f.Message, "the program died") {
		t.Errorf("the message is %q", f.Message)
	}
}

func TestChanceIsNoDifference(t *testing.T) {
	labels, result := differences(t, `
		high: IF PROB 50 THEN MESS hello ENDIF
		hall: IF VERB pray THEN MESS won EXIT ENDIF`)
	said := strings.Join(result.Assumptions, " ")
	if len(labels) > 0 || !result.Complete || !strings.Contains(said, "parted") {
		t.Errorf("the differences are at %q, and the assumptions are %q", labels, said)
	}
}
