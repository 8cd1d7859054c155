package randomgames

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// wanderWriter writes a world of a few locations and two objects, with a switch in variable 1 and a counter in variable 2.
type wanderWriter struct {
	*rand.Rand
	locations int
}

// Wander returns a tiny Wander world.
func Wander(r *rand.Rand) Game {
	w := wanderWriter{r, 3 + r.IntN(2)}
	return Game{Files: map[string]string{"world.misc": w.misc(), "world.wrld": w.wrld()}, Main: "world.wrld", Goal: "text:You have won"}
}

func (w wanderWriter) one(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w wanderWriter) location() int { return 1 + w.IntN(w.locations) }

// sometimes returns a line once in n times.
func (w wanderWriter) sometimes(n int, line string) string {
	if w.IntN(n) > 0 {
		return ""
	}
	return "\t" + line + "\n"
}

func (w wanderWriter) misc() string {
	words := fmt.Sprintf("brass\\ key 0 %d\nkey 1\n%s 0 %s\n", w.location(), w.one("gem", "gem", "gem", "Gem"), w.one("-1", "0", "1", "2"))
	pre := w.sometimes(4, "* v>2.0 v-2.1 ,,,") +
		w.sometimes(6, "north|south v?2.1 t?key -2 m=\"The key burns you.\"") +
		w.sometimes(6, "* c?30 t?gem t-gem o+gem@1 ,,, m=\"A magpie!\"") +
		w.sometimes(8, "softly v=1.1 ,,,")
	post := w.sometimes(6, "back v=100.%PREV_LOC%") +
		w.sometimes(5, "eat t?%INP_W2% t-%INP_W2% m=\"Gulp.\"") +
		w.sometimes(5, "grab ,,, c=\"take key\"") +
		w.sometimes(8, "blink v=LOC_VIEW."+w.one("1", "2")) +
		w.sometimes(3, "rub "+w.action())
	variables := fmt.Sprintf("2 %d\n3 %d\nMAX_CARRY %s\nBREVITY %s\n", w.IntN(4), w.location(), w.one("1", "8"), w.one("1", "2"))
	return fmt.Sprintf("A random world.\n words\n%s\n pre actions\n%s\n post actions\n%s\n variables\n%s", words, pre, post, variables)
}

func (w wanderWriter) wrld() string {
	var out strings.Builder
	for n := 1; n <= w.locations; n++ {
		fmt.Fprintf(&out, "#%d Place %[1]d\nThis is the long view of place %[1]d.\n", n)
		if n < w.locations {
			fmt.Fprintf(&out, "\tnorth %d %s\n", n+1, w.one("", "", w.test()))
		} else {
			fmt.Fprintf(&out, "\tpray -1 %s m=\"You have won.\"\n", w.one("", w.test(), w.test()))
		}
		if n > 1 && w.IntN(5) > 0 {
			fmt.Fprintf(&out, "\tsouth %d\n", n-1)
		}
		for range w.IntN(3) {
			fmt.Fprintf(&out, "\t%s %s\n", w.one("push", "pull|tug", "take\\ key", "drop", "look"), w.action())
		}
		out.WriteString(w.sometimes(8, "dial\\ N1 v?INP_N1.7 "+w.result()))
		out.WriteString(w.sometimes(8, "say v?INP_W2.please "+w.result()))
		out.WriteString(w.sometimes(12, "slide %3%"))
		if n <= 2 && w.IntN(2) == 0 {
			fmt.Fprintf(&out, "#%d.1 Place %[1]d, changed\n\t%s %s\n", n, w.one("push", "north", "kick"), w.action())
		}
	}
	return out.String()
}

func (w wanderWriter) action() string {
	fields := []string{w.one("", w.test()), w.result(), w.one("", "", w.result())}
	switch w.IntN(8) {
	case 0:
		fields = append(fields, fmt.Sprint(w.location()))
	case 1:
		fields = append(fields, w.one("...", ",,,"))
	case 2:
		fields = append(fields, fmt.Sprintf("m=\"Noise %d.\"", w.IntN(1000)))
	}
	return strings.Join(fields, " ")
}

func (w wanderWriter) test() string {
	return w.one("t?key", "t?key", "t~key", "o?gem", "o~gem", "o?key@2", "v?1.1", "v?1.0", "v>2.0", "v<2.2",
		"s?1.1", "s~2.1", "c?50", "v<NUM_CARRY.2", w.one("b>2.0", "v>2.%1%"))
}

func (w wanderWriter) result() string {
	return w.one("v=1.1", "v=1.1", "v=1.0", "v=2.3", "v-2.1", "v<2.3 v+2.1", "s=1.1", "s=1.1", "s=1.0", "s=2.1", "s?2.0 s+2.1",
		"o+gem", "o-key", "t+key", "t-gem", "o+key@1", w.one("v=3.1", "v=2.%1%"))
}
