package scenario

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const suite = `Feature: Suite
  Background:
    Given winning means "message:3"

  @quick @issue(12)
  Scenario: first
    Then I am in room 1

  @quick @odd
  Scenario Outline: take <thing>
    When I type "take <thing>"
    Examples:
      | thing |
      | key   |
      | coat  |

  Rule: Others
    Scenario: last
      Then I have won
`

func names(result *Result) string {
	var list []string
	for _, s := range result.Scenarios {
		list = append(list, s.Name)
	}
	return strings.Join(list, ", ")
}

func TestChoosing(t *testing.T) {
	workspace(t, "features/a.feature", suite, "features/b/B.FEATURE",
		"Feature: B\nScenario: One\n"+"Then I am in room 1\n", "features/.#a.feature", "litter")
	for _, c := range []struct {
		options Options
		want    string
	}{
		{Options{}, "first, take key, take coat, last, One"},
		{Options{Paths: []string{"features/b", "./features/"}}, "One, first, take key, take coat, last"},
		{Options{Paths: []string{"features/a.feature:19", "features/a.feature:6"}}, "first, last"},
		{Options{Paths: []string{"features/a.feature:10"}}, "take key, take coat"},
		{Options{Paths: []string{"features/a.feature:15"}}, "take coat"},
		{Options{Tags: "@quick and not @odd"}, "first"},
		{Options{Tags: "@quick && ~@odd"}, "first"},
		{Options{Tags: "not (quick or @odd)"}, "last, One"},
		{Options{Tags: "@odd,~@quick"}, "take key, take coat, last, One"},
		{Options{Name: "^take|One"}, "take key, take coat, One"},
		{Options{Paths: []string{"features/a.feature:19:6"}}, "first, last"},
		{Options{Tags: "@quick", AllTags: []string{"not @odd"}}, "first"},
		{Options{AllTags: []string{"not @odd", "not (@issue(12))"}}, "last, One"},
		{Options{Tags: `@issue\(12\)`}, "first"},
		{Options{AnyName: []string{"first", "coat"}}, "first, take coat"},
		{Options{FailFast: true, Workers: 8}, "first, take key, take coat, last"},
		{Options{Shard: "1/2"}, "first, take coat, One"},
		{Options{Shard: "2/2"}, "take key, last"},
		{Options{Paths: []string{"features/a.feature:2"}}, "features/a.feature:2: there is no scenario at this line"},
		{Options{Paths: []string{"absent"}}, "absent: there is no such folder or feature"},
		{Options{Tags: "@absent"}, "no scenario matched, of 5"},
		{Options{Tags: "@a &&"}, `"@a &&" is not a tag expression`},
		{Options{Tags: "@a @b"}, `"@a @b" is not a tag expression`},
		{Options{Tags: strings.Repeat("(", 1e5)}, "is not a tag expression"},
		{Options{Name: "["}, "is not a regular expression"},
		{Options{Shard: "3/2"}, `"3/2" is not a shard`},
		{Options{Shard: "6/6"}, "shard 6/6 is empty"},
	} {
		c.options.Games = []string{"cellar.aws"}
		if result, err := Run(t.Context(), c.options); err != nil {
			expect(t, outcome(nil, err), "error ", c.want)
		} else if got := names(result); got != c.want {
			t.Errorf("%+v ran %s, want %s", c.options, got, c.want)
		}
	}
}

func TestSeveralGames(t *testing.T) {
	workspace(t, "features/a.feature", suite, "features/b.feature", opener+"Then I am in room 1\n", "other.aws",
		cellar("12\n0\n1\n", "12\n0\n2\n"))
	result := mustRun(t, Options{Games: []string{"cellar.aws", "other.aws"}, Name: "first|One"})
	var got []string
	for _, s := range result.Scenarios {
		got = append(got, fmt.Sprint(s.Name, " ", s.Game, " ", s.Status))
	}
	if want := []string{"first cellar.aws passed", "first other.aws failed", "One cellar.aws passed"}; !slices.Equal(got,
		want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if len(result.Coverage) != 2 {
		t.Errorf("%d games were opened, want 2", len(result.Coverage))
	}
	expect(t, outcome(Run(t.Context(), Options{})), "error features/a.feature:6: this scenario names no game")
}

func TestResultIsTheSameForAnyWorkers(t *testing.T) {
	workspace(t, "features/a.feature", suite, "features/b.feature", manyScenarios(40))
	var reports []string
	for _, workers := range []int{1, 8} {
		report, err := json.Marshal(mustRun(t, Options{Games: []string{"cellar.aws"}, Workers: workers}))
		if err != nil || strings.Contains(string(report), "null") {
			t.Fatalf("got %s, %v; want JSON with no null", report, err)
		}
		reports = append(reports, string(report))
	}
	if reports[0] != reports[1] {
		t.Error(cmp.Diff(reports[0], reports[1]))
	}
}

func TestStepsCoverageAndInputs(t *testing.T) {
	workspace(t, "awstest.yaml", "version: 1\n")
	write(t, "features/a.feature",
		opener+`When I follow the walkthrough "solution.txt" up to "chapter 2"`+"\nThen I have won\nAnd I am in room 2\n")
	var inputs []string
	result := mustRun(t, Options{Check: func(files []string) error { inputs = files; return nil }})
	want := []Step{
		{6, "When", `I follow the walkthrough "solution.txt" up to "chapter 2"`, Passed, 3},
		{7, "Then", "I have won", Failed, 3}, {8, "And", "I am in room 2", Skipped, 3},
	}
	if diff := cmp.Diff(want, result.Scenarios[0].Steps[2:]); diff != "" {
		t.Error(diff)
	}
	c := result.Coverage[0]
	got := fmt.Sprint(c.Rooms.Reached, c.Rooms.Total, c.Rules.Reached, c.Rules.Total, c.Messages.Reached,
		c.Messages.Total, c.Entered, c.Rooms.Missed[1].Name)
	if want := "2 4 2 13 1 9 [1 1 0 0]Attic"; got != want {
		t.Errorf("coverage is %s, want %s", got, want)
	}
	if got, want := filepath.ToSlash(strings.Join(inputs, " ")),
		"awstest.yaml cellar.aws features/a.feature features/solution.txt"; got != want {
		t.Errorf("inputs are %s, want %s", got, want)
	}
}

func TestMistakesStopTheRun(t *testing.T) {
	workspace(t)
	const head, game = "Feature: F\nScenario: S\n", "Given the game \"../cellar.aws\"\n"
	for _, c := range []struct{ feature, want string }{
		{head + game + "Then I has won", "a.feature:4: there is no step `I has won`; did you mean `I have won`?"},
		{head + game + "When I tipe 'take key'", "did you mean `I type \"take key\"`?"},
		{head + game + "Then I am carrying \"key\"", "did you mean `I carry \"key\"`?"},
		{head + "Gven the game \"../cellar.aws\"\n" + game, "a.feature:3: \"Gven\" is not a keyword; did you mean `Given`?"},
		{head + "Some prose.\n\n# note\ngiven chance never happens\n" + game, "a.feature:6: \"given\" is not a keyword"},
		{head + "Gven the sed 7\n" + game, "a.feature:3: \"Gven\" is not a keyword"},
		{head + "the seed 7\n" + game, `a.feature:3: "the seed 7" is not a step; begin it with one of Given`},
		{head + "Giventhe seed 7\n" + game, "a.feature:3: "},
		{head + "Dato il seme 7\n" + game, "a.feature:3: "},
		{head + game + "Tehn I have won", "a.feature:4: \"Tehn\" is not a keyword; did you mean `Then`?"},
		{"Feature: F\nScenaro: lost\n" + game + "Scenario: S\n" + game,
			"a.feature:2: \"Scenaro: lost\" is not a heading; did you mean `Scenario:`?"},
		{"Feature: F\n" + game + "Scenario: S\n" + game,
			"a.feature:2: \"Given the game \\\"../cellar.aws\\\"\" cannot stand here"},
		{head + game + "Scenario two\n" + game, "a.feature:4: \"Scenario two\" is not a heading"},
		{head + game + "Scenario: empty\n", "a.feature:4: this scenario has no steps"},
		{head + game + "Scenario Outline: O\n" + game, "a.feature:4: this outline has no examples"},
		{head + game + "Examples:\n| a |\n", "a.feature:4: these examples have no rows"},
		{head + game + "Examples:\n| a | b |\n| <b><b> | c |\n", "a.feature:6: this value holds <b>"},
		{head + game + "When I type:\n| command |\n| a | b |\n", "a.feature:6: this row has more or fewer cells"},
		{head + game + "When I type:\n\"\"\"\nnorth\n", "a.feature:6: the file ends inside a doc string"},
		{head + game + "@tag\n", "a.feature:4: the file ends after a tag"},
		{head + game + "Then I have won", "a.feature:4: nothing says what winning is"},
		{head + game + "Then I have lost", "a.feature:4: nothing says what winning is"},
		{head + "Given the game \"absent.aws\"", "a.feature:3: there is no game features/absent.aws"},
		{head + game + strings.Repeat("x", 70_000), "a.feature:4: this line is longer than the limit"},
		{"Funzionalità: F\n", "a.feature:1: this feature is in Italian"},
		{"# language: zz\nFeature: F\n", "a.feature:1: this language is not known"},
		{"\x00\x1b[2J\xff\n", "a.feature:1: a feature cannot begin with"},
		{"Feature: Nothing\n", "features: there is no scenario here"},
		{"", "features: there is no scenario here"},
	} {
		write(t, "features/a.feature", c.feature)
		expect(t, outcome(Run(t.Context(), Options{})), "error ", c.want)
	}
}

func TestProseIsNotAMistake(t *testing.T) {
	workspace(t, "features/a.feature", `Feature: F
  When the lamp goes out, the game has ended.
  every room is reachable
  Scenarios below are short.
  Scenario: S
    The game is short
    Finally the game has ended
    Given the game "../cellar.aws"
`)
	mustPass(t, Options{})
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	must := func(s string, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	feature := opener + "When I follow the walkthrough \"la città.txt\" up to \"chapter 2\"\n" +
		"And I type:\n  \"\"\"\n  unlock\n  \"\"\"\nThen I see \"door opens\"\n" +
		"And the transcript matches \"expected.txt\"\n"
	expected := must(readString("testdata/version1/transcript.txt"))
	for name, save := range map[string]func(string) string{
		"plain":        func(s string) string { return s },
		"CRLF and BOM": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"CR":           func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"Ctrl-Z":       func(s string) string { return s + "\x1a" },
		"trailing":     func(s string) string { return strings.ReplaceAll(s, "\n", " \t\n") },
		"UTF-16": func(s string) string {
			return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s))
		},
		"Windows-1252 and curly quotes": func(s string) string {
			curl := strings.NewReplacer(`  """`, `  “””`, ` "`, " “", "\"\n", "”\n", `" `, "” ")
			return must(charmap.Windows1252.NewEncoder().String(curl.Replace(s)))
		},
		"tabs": func(s string) string {
			if s == expected {
				return s
			}
			return strings.ReplaceAll(strings.ReplaceAll(s, " ", "\t"), "la\tcittà", "la città")
		},
	} {
		t.Run(name, func(t *testing.T) {
			workspace(t, "features/a.feature", save(feature), "features/la città.txt", save(solution),
				"features/expected.txt", save(expected))
			mustPass(t, Options{})
		})
	}
}

func readString(path string) (string, error) {
	data, err := os.ReadFile(path)
	return string(data), err
}

func TestUpdate(t *testing.T) {
	const steps = "When I type \"take key\"\nThen the transcript matches \"out/expected.txt\""
	workspace(t)
	expect(t, outcome(runSteps(t, steps)), "there is no transcript features/out/expected.txt; run with --update")
	for _, want := range []int{1, 0} {
		if result := mustPass(t, Options{Update: true}); len(result.Updated) != want {
			t.Errorf("updated %q, want %d", result.Updated, want)
		}
	}
	expect(t, outcome(runSteps(t, steps)))
	write(t, "cellar.aws", cellar("Done.", "Taken\x1a."))
	expect(t, outcome(runSteps(t, steps)), "the transcript differs", "\n   > take key\n  -Done.\n  +Taken\\x1a.")
	mustPass(t, Options{Update: true})
	expect(t, outcome(runSteps(t, steps)))
}

func TestUpdateRefusesATranscriptThatCouldNotBeReadBack(t *testing.T) {
	workspace(t, "cellar.aws", cellar("Pardon?", strings.Repeat("Pardon? ", 10_000)), "features/a.feature",
		opener+strings.Repeat("When I type \"chant\"\n", 500)+`Then the transcript matches "t.txt"`)
	expect(t, outcome(Run(t.Context(), Options{Update: true})), "error features/a.feature:506", "limit of 32 MiB")
}

func TestUpdateLosesNothing(t *testing.T) {
	const matches, replaced = "Then the transcript matches ", "--update would replace it"
	const follow = "When I follow the walkthrough \"solution.txt\"\n"
	for steps, want := range map[string]string{
		matches + `"../cellar.aws"`:         replaced,
		matches + `"../other.aws"`:          replaced,
		matches + `"a.feature"`:             replaced,
		follow + matches + `"solution.txt"`: replaced,

		matches + "\"t.txt\"\nWhen I type \"x\"\n" + matches + `"./t.txt"`: "is also to hold another transcript",
	} {
		workspace(t, "features/a.feature", opener+steps, "other.aws", cellar())
		expect(t, outcome(Run(t.Context(), Options{Update: true})), "error features/a.feature:", want)
		if entries, _ := os.ReadDir("features"); len(entries) != 2 {
			t.Errorf("%s: wrote a file", steps)
		}
	}
}

func TestSavesStayInMemory(t *testing.T) {
	workspace(t, "cellar.aws", cellar("VERB 8 AND AT 1 AND AT 2 THEN", "VERB 8 THEN SAVE",
		"VERB 6 AND AT 2 THEN MESS 6 EXIT", "VERB 6 THEN LOAD WAIT"))
	checkSteps(t, try(`When I type "sing"; And I type "take key"; And I type "jump"; Then I do not carry object 1`))
	if entries, _ := os.ReadDir("."); len(entries) != 2 {
		t.Errorf("the folder holds %v, want just the game and the features", entries)
	}
}

func TestWarnsWhereTheGamesOwnProgramDiffers(t *testing.T) {
	workspace(t, "cellar.aws", cellar("VERB 3 THEN SUD", "VERB 3 THEN NORDEST"))
	result, err := runSteps(t, "When I type \"south\"\nAnd I type \"south\"")
	if err != nil {
		t.Fatal(err)
	}
	if s := result.Scenarios[0]; s.Status != Passed || len(s.Warnings) != 1 ||
		!strings.HasPrefix(s.Warnings[0], "cellar.aws:26: ") {
		t.Errorf("got %s with warnings %q, want a pass with one for line 26", s.Status, s.Warnings)
	}
}

func TestProjectFileGivesTheGoal(t *testing.T) {
	workspace(t, "features/a.feature", "Feature: F\nScenario: S\nWhen I type \"north\"\nThen I have won\n")
	for win, want := range map[string][]string{"room:2": nil, "room:77": {"error awstest.yaml:4: the game has no room"}} {
		write(t, "awstest.yaml", "version: 1\ngames:\n  cellar.aws:\n    win: "+win+"\n")
		expect(t, outcome(Run(t.Context(), Options{Games: []string{"cellar.aws"}})), want...)
	}
}

func TestInterrupt(t *testing.T) {
	workspace(t, "features/a.feature", manyScenarios(5))
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Run(ctx, Options{Progress: func(string) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want an interruption", err)
	}
}

func manyScenarios(n int) string {
	const steps = "    When I follow the walkthrough \"solution.txt\"\n    Then I see \"You are rich\"\n    And I have won\n"
	return opener + steps + strings.Repeat("  Scenario: Again\n"+steps, n-1)
}

// BenchmarkSuite shows that the time for each scenario does not grow with their number.
func BenchmarkSuite(b *testing.B) {
	for _, n := range []int{100, 1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			workspace(b, "features/a.feature", manyScenarios(n))
			for b.Loop() {
				mustPass(b, Options{})
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/scenario")
		})
	}
}

func FuzzFeature(f *testing.F) {
	f.Add(suite)
	f.Add(manyScenarios(2))
	f.Add(opener + "Given the draws 1, 2\nAnd I start with object 1\nWhen I type:\n" +
		"| command | I see |\n| toss | “Heads” |\nThen \"coat\" is here\n")
	f.Add("# language: it\nFunzionalità: F\nScenario: S\nQuando scrivo:\n" +
		"\"\"\"\nnorth\n\"\"\"\nAllora sono nella stanza 2\n")
	f.Fuzz(func(t *testing.T, feature string) {
		workspace(t, "features/a.feature", feature)
		if got := outcome(Run(t.Context(), Options{Games: []string{"cellar.aws"}})); strings.Contains(got,
			"awstest itself") {
			t.Error(got)
		}
	})
}

func TestAFailureGivesItsTurnAndSeed(t *testing.T) {
	workspace(t)
	const table = "When I type:\n| command | I see |\n| toss | s. |\n| north | Kitchen |\n| south | |"
	for given, want := range map[string]*uint64{
		"Given the seed 7":           new(uint64(7)),
		"Given the draws 3":          nil,
		"Given chance never happens": nil,
	} {
		result, err := runSteps(t, given+"\n"+table)
		if err != nil {
			t.Fatal(err)
		}
		s := result.Scenarios[0]
		if !cmp.Equal(s.Seed, want) || strings.Contains(s.Failure, "seed 7") != (want != nil) {
			t.Errorf("%s: got the seed %v in %s", given, s.Seed, s.Failure)
		}
		if !cmp.Equal(s.FailureTurn, new(2)) {
			t.Errorf("%s: the failure is not about turn 2: %s", given, s.Failure)
		}
	}
}

func TestOnOverridesTheGame(t *testing.T) {
	workspace(t, "features/a.feature", opener+"Then I am in room 2\n", "other.aws", cellar("12\n0\n1\n", "12\n0\n2\n"))
	mustPass(t, Options{On: []string{"other.aws"}})
	unused := mustRun(t, Options{Games: []string{"other.aws"}})
	if unused.Failed != 1 || !strings.Contains(strings.Join(unused.Warnings, ""), "--on") {
		t.Errorf("%d failed, with the warnings %q; want 1, and a pointer to --on", unused.Failed, unused.Warnings)
	}
}

func TestADryRunPlaysNothing(t *testing.T) {
	workspace(t, "features/a.feature", suite)
	options := Options{Games: []string{"cellar.aws"}, DryRun: true}
	result := mustRun(t, options)
	if result.Skipped != 4 || result.Passed+result.Failed != 0 || len(result.Scenarios[0].Transcript) != 0 {
		t.Errorf("got %+v, want 4 scenarios skipped", result)
	}
	write(t, "features/a.feature", suite+"And I has won\n")
	expect(t, outcome(Run(t.Context(), options)), "error features/a.feature:20: there is no step")
}

func TestCucumberReportHasWhatWasPlayed(t *testing.T) {
	workspace(t, "features/a.feature", suite+"And I am in room 1\n", "other.aws", cellar())
	games := []string{"cellar.aws", "other.aws"}
	result := mustRun(t, Options{Games: games, Name: "coat|last", Cucumber: true, FailFast: true})
	var features []struct {
		Elements []struct {
			Name  string
			Steps []struct {
				Result struct {
					Status string
					Error  string `json:"error_message"`
				}
			}
		}
	}
	if err := json.Unmarshal(result.Cucumber, &features); err != nil {
		t.Fatal(err)
	}
	want := fmt.Sprintf("[{[{take coat [cellar.aws] [{{passed }} {{passed }}]} "+
		"{last [cellar.aws] [{{passed }} {{failed %s}} {{skipped }}]}]} "+
		"{[{take coat [other.aws] [{{passed }} {{passed }}]}]}]", result.Scenarios[2].Failure)
	if diff := cmp.Diff(want, fmt.Sprint(features)); diff != "" {
		t.Error(diff)
	}
}
