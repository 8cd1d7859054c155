package randomgames

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// wanderWriter writes a world of a few locations and two objects. Variable 1 is a switch,
// 2 a counter, 3 a destination, 5 a battery, and 9 a curse that stops the win.
type wanderWriter struct {
	chooser
	locations int
	// hasBattery says that a timer multiplies the states, so that there is room for few other actions.
	hasBattery bool
	// pre and post are the lines of the global actions.
	pre, post string
	// needs are further tests for the win, and harms are fields that may strand a player.
	needs string
	harms []string
	// commands are what fits the patterns so far, and continuing those that an action does not end.
	commands, continuing []string
}

const (
	wanderPit = 9
	wanderWin = `m="You have won.`
)

// Wander returns a tiny world with timers, a carrying limit, numbers, shortcuts and composed text.
func Wander(r *rand.Rand) Game {
	w := &wanderWriter{chooser: chooser{r}, locations: 2 + r.IntN(2), needs: "v?9.0"}
	w.harms = []string{"v=9.1", fmt.Sprint(wanderPit)}
	w.commands = []string{"north", "south", "pray", "smash", "look", "inventory", "quit"}
	if w.oneIn(2) {
		w.needs += " t?key"
		w.harms = append(w.harms, "t-key", "t-key")
	}
	w.hasBattery = w.oneIn(4)
	if w.hasBattery {
		w.addBattery()
	} else {
		w.addGlobalActions()
	}
	harm := w.oneOf(w.harms...)
	if w.oneIn(3) {
		w.post += w.line("spoil", fmt.Sprintf("v?100.%d %s", w.location(), harm))
	}
	wrld := w.wrld()
	if harm == fmt.Sprint(wanderPit) {
		wrld += fmt.Sprintf("#%d Pit\nThere is no way out.\n", wanderPit)
	}
	// The explorer would follow a shortcut that is the only way out of the first location.
	if strings.Contains(wrld, "\tnorth 2\n") && w.oneIn(3) {
		w.post += w.line("xyzzy", fmt.Sprint(w.location()))
	}
	game := Game{Main: "world.wrld", Goal: "text:You have won", Draws: []int{0, 99}, TrapLine: "smash"}
	if w.oneIn(25) {
		wrld = strings.Replace(wrld, wanderWin, wanderWin+" Your rank is %1%.", 1)
		w.post += w.line("dream", `v?8.1 m="Your rank is 0."`)
		game.Goal = "text:rank is 0"
	}
	misc := w.misc()
	game.Files = map[string]string{"world.misc": misc, game.Main: wrld}
	game.Lines, game.Horizons, game.DescriptionsVary = w.lines(), wanderHorizons(misc+wrld), true

	smash := fmt.Sprintf(" post actions\n\tsmash v?100.%d %s\n", w.location(), harm)
	game.Trapped = game.variant(map[string]string{"world.misc": strings.Replace(misc, " post actions\n", smash, 1)})
	never := w.oneOf("v?8.1 ", "v>5.50 ", "s?1.7 ")
	game.Broken = game.variant(map[string]string{game.Main: strings.Replace(wrld, wanderWin, never+wanderWin, 1)})
	game.Broken.Goal = "text:You have won"
	return game
}

func (w *wanderWriter) location() int { return 1 + w.IntN(w.locations) }

// line returns the line of an action, and notes the commands that fit its patterns.
func (w *wanderWriter) line(patterns, fields string) string {
	for command := range strings.SplitSeq(strings.ReplaceAll(patterns, `\ `, " "), "|") {
		w.commands = append(w.commands, command)
		if strings.Contains(fields, ",,,") || strings.Contains(fields, "...") {
			w.continuing = append(w.continuing, command)
		}
	}
	return "\t" + strings.TrimSpace(patterns+" "+fields) + "\n"
}

// rarely returns the line of an action one time in n.
func (w *wanderWriter) rarely(n int, patterns, fields string) string {
	if !w.oneIn(n) {
		return ""
	}
	return w.line(patterns, fields)
}

// addBattery adds a timer that each command runs down.
func (w *wanderWriter) addBattery() {
	w.pre += "\t* v>5.0 v-5.1 ,,,\n"
	if w.oneIn(2) {
		w.needs += " v>5.0"
	} else {
		w.pre += "\t* v?5.0 -2 m=\"The light fails.\"\n"
	}
	w.post += w.rarely(3, "charge", fmt.Sprintf("v?100.%d v=5.4", w.location()))
	w.harms = append(w.harms, "v=5.1")
}

func (w *wanderWriter) addGlobalActions() {
	w.pre += w.sometimes(6, "\t* v>2.0 v-2.1 ,,,\n") +
		w.sometimes(8, "\t* c?30 t?gem t-gem o+gem@1 ,,, m=\"A magpie!\"\n") +
		w.rarely(6, "north|south", `v?2.1 t?key -2 m="The key burns you."`) +
		w.rarely(15, "softly", "v=1.1 ,,,")
	w.post += w.rarely(8, "back", "v=100.%PREV_LOC%") +
		w.rarely(6, "eat", `t?%INP_W2% t-%INP_W2% m="Gulp."`) +
		w.rarely(15, "grab", `,,, c="take key"`) +
		w.rarely(15, "blink", "v=LOC_VIEW."+w.oneOf("1", "2")) +
		w.rarely(3, "rub", "v?8.0 "+w.action()) // With a test it is no shortcut.
}

func (w *wanderWriter) misc() string {
	gem := w.oneOf("gem", "gem", "gem", "Gem") + " 0 " + w.oneOf("-1", "0", "0", "0", "1", "2")
	words := fmt.Sprintf("brass\\ key 0 %d\nkey 1\n%s\nsmash\n", w.location(), gem)
	// A word that is not listed is unknown until the player has been where it is used.
	if w.hasBattery || !w.oneIn(4) {
		words += "north\nsouth\npray\npush\npull\ntug\nkick\ndial\nsay\nplease\nslide\n"
	}
	variables := fmt.Sprintf("2 %d\n3 %d\n5 %d\nMAX_CARRY %s\nBREVITY %s\n",
		w.IntN(4), w.location(), 4+w.IntN(3), w.oneOf("1", "8"), w.oneOf("1", "2"))
	return fmt.Sprintf("A random world.\n words\n%s\n pre actions\n%s\n post actions\n%s\n variables\n%s",
		words, w.pre, w.post, variables)
}

func (w *wanderWriter) wrld() string {
	var out strings.Builder
	for n := 1; n <= w.locations; n++ {
		fmt.Fprintf(&out, "#%d Place %[1]d\nThis is the long view of place %[1]d.\n", n)
		if n < w.locations {
			out.WriteString(w.line("north", fmt.Sprint(n+1, " ", w.sometimes(4, w.test()))))
		} else {
			out.WriteString(w.line("pray", "-1 "+w.needs+" "+w.sometimes(2, w.test())+" "+wanderWin+`"`))
		}
		if n > 1 && !w.oneIn(5) {
			out.WriteString(w.line("south", fmt.Sprint(n-1)))
		}
		if w.oneIn(2) && (!w.hasBattery || n == 1) {
			out.WriteString(w.line(w.oneOf("push", "pull|tug", `take\ key`, "drop", "look"), w.action()))
		}
		out.WriteString(w.rarely(10, `dial\ N1`, w.oneOf("v?INP_N1.7 ", "v>INP_N1.99 ")+w.result()))
		out.WriteString(w.rarely(10, "say", "v?INP_W2.please "+w.result()))
		out.WriteString(w.rarely(12, "slide", "%3%"))
		if n <= 2 && w.oneIn(3) {
			fmt.Fprintf(&out, "#%d.1 Place %[1]d, changed\n%s", n, w.line(w.oneOf("push", "north", "kick"), w.action()))
		}
	}
	return out.String()
}

func (w *wanderWriter) action() string {
	fields := []string{w.sometimes(2, w.test()), w.result(), w.sometimes(3, w.result())}
	switch w.IntN(8) {
	case 0:
		fields = append(fields, fmt.Sprint(w.location()))
	case 1:
		// Each such action doubles the lines that are worth typing.
		if len(w.continuing) == 0 {
			fields = append(fields, w.oneOf("...", ",,,"))
		}
	case 2:
		fields = append(fields, fmt.Sprintf(`m="Noise %d."`, w.IntN(1000)))
	}
	return strings.Join(fields, " ")
}

func (w *wanderWriter) test() string {
	return w.oneOf("t?key", "t?key", "t~key", "o?gem", "o~gem", "o?key@2", "v?1.1", "v?1.0", "v>2.0", "v<2.2",
		"s?1.1", "s~2.1", "c?50", "v<NUM_CARRY.2", w.oneOf("b>2.0", "v>2.%1%"))
}

// result keeps every variable within bounds.
func (w *wanderWriter) result() string {
	return w.oneOf("v=1.1", "v=1.1", "v=1.0", "v=2.3", "v>2.0 v-2.1", "v<2.3 v+2.1", "s=1.1", "s=1.1", "s=1.0",
		"s=2.1", "s?2.0 s+2.1", "o+gem", "o-key", "t+key", "t-gem", "o+key@1", w.oneOf("v=3.1", "v=2.%1%"))
}

// lines has each command alone and with `all`, and the verbs that take objects with one or two. A
// command can fit several patterns, which matters if an action lets the search go on to the next.
func (w *wanderWriter) lines() []string {
	objects := []string{"", "key", "gem", "key gem", "gem key", "all"}
	var lines []string
	for _, command := range append(w.commands, "take", "drop") {
		switch verb, _, _ := strings.Cut(command, " "); verb {
		case "take", "drop", "eat", "grab":
			lines = append(lines, phrases([]string{verb}, objects)...)
		case "dial":
			lines = append(lines, phrases([]string{verb}, []string{"", "-1", "6", "7", "100", "5000"})...)
		case "say":
			lines = append(lines, "say", "say please", "say all")
		case "look", "inventory", "quit", "smash":
			lines = append(lines, verb)
		default:
			lines = append(lines, verb, verb+" all")
		}
	}
	for _, command := range w.continuing {
		lines = phrases(lines, []string{"", command})
	}
	slices.Sort(lines)
	return append(slices.Compact(lines), "restore")
}

// wanderHorizons lists the engine's counters and notes that no action of a world tests.
func wanderHorizons(source string) map[string]int {
	horizons := map[string]int{"NUM_MOVES": 0, "NUM_PLACES": 0, "history": 0}
	for n := 1; n <= wanderPit; n++ {
		horizons[fmt.Sprint("the been counter of location ", n)] = 0
	}
	if strings.Contains(source, "b>2.0") {
		horizons["the been counter of location 2"] = 1
	}
	for _, name := range []string{"PREV_LOC", "NUM_CARRY"} {
		if !strings.Contains(source, name) {
			horizons[name] = 0
		}
	}
	return horizons
}
