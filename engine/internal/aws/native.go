package aws

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"awstest/internal/machine"
)

// What a game that aws2c has compiled for an ANSI terminal says and asks on its own account.
const banner = "This terminal does not support ANSI codes. You'll see garbage chars on the screen. " +
	`If you use MS-DOS, add DEVICE=DOS\ANSI.SYS to your CONFIG.SYS file` + "\n\n"

var (
	keyWait      = machine.Interlude{Reads: machine.LineInput}
	confirmation = machine.Interlude{
		Question: "Are you sure? Type 'Y' and return if yes.", Reads: machine.LineInput, Answer: "Y",
	}
	exitQuestion = machine.Interlude{
		Question: "'E' and return to exit, anything else to restart.", Reads: machine.LineInput, Answer: "E",
	}
)

func (t *turn) noteFileQuestion(a *action, loadError error) {
	if a.op != opSave && a.op != opLoad {
		return
	}
	question := machine.Interlude{Question: "Enter file name: ", Reads: machine.FileInput}
	if loadError != nil {
		question.Reply = "Can not open file "
	}
	machine.NoteInterlude(t.s, question)
}

// Openings gives the title as aws2c prints it by default, as it does with -c, and left out, as with -k.
func (g *game) Openings(opening machine.Output) []machine.Output {
	title := g.world.Texts[g.titleText].Content
	compressed := strings.Join([]string{g.name, g.author, g.date, g.compressible("AWS " + g.version), g.about}, "\n")
	var openings []machine.Output
	for _, shown := range slices.Compact([]string{title, compressed, ""}) {
		made := machine.Output{Text: banner + shown + strings.TrimPrefix(opening.Text, title)}
		if shown != "" {
			wait := keyWait
			wait.Offset = len(banner + shown)
			made.Interludes = append(made.Interludes, wait)
		}
		for _, interlude := range opening.Interludes {
			interlude.Offset += len(banner+shown) - len(title)
			made.Interludes = append(made.Interludes, interlude)
		}
		openings = append(openings, made)
	}
	return openings
}

// compressible leaves out the characters that occur in none of the game's texts, for which -c has no code.
func (g *game) compressible(s string) string {
	texts := []string{g.name, g.author, g.date, g.about, confirmation.Question, exitQuestion.Question}
	for _, t := range g.world.Texts[:g.titleText] {
		texts = append(texts, t.Content)
	}
	for _, r := range g.rooms {
		texts = append(texts, r.summary)
	}
	return strings.Map(func(r rune) rune {
		if slices.ContainsFunc(texts, func(text string) bool { return strings.ContainsRune(text, r) }) {
			return r
		}
		return -1
	}, s)
}

// Comparable leaves out accents and apostrophes, since the options -u, -r and -s write è as e, e` or e'.
// With -k or -kk it also leaves out the message before the prompt, which then comes every time.
func (g *game) Comparable(text string) string {
	text = withoutAccents(text)
	if !g.options.noClock || !g.hasText(messagePrompt) {
		return text
	}
	// A program may wrap the message anywhere.
	joined := func(s string) string { return strings.Join(strings.Fields(s), "") }
	prompt := g.world.Texts[g.messageIndex.index(messagePrompt)].Content
	return strings.ReplaceAll(joined(text), joined(withoutAccents(prompt)), "")
}

func withoutAccents(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) || strings.ContainsRune("'`’“”", r) {
			return -1
		}
		return r
	}, norm.NFKD.String(text))
}

// Watched returns the variables that say whether a room is described, and so which exits aws2c uses
// and which texts it prints.
func (g *game) Watched() (watched []machine.Var) {
	if g.skipsDescriptions || g.options.noLight || g.printsDifferently() {
		watched = append(watched, markerVar(markerDescribed), markerVar(markerDaylight), markerVar(markerLamp))
	}
	if g.skipsDescriptions {
		watched = append(watched, g.staleExits)
	}
	if g.hidesExits {
		watched = append(watched, markerVar(markerListExits))
	}
	return watched
}
