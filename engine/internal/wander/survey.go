package wander

import (
	"maps"
	"slices"

	"awstest/internal/machine"
)

// survey finds what the actions compare variables with, and a word that only lets a turn pass.
func (c *caterer) survey() {
	c.compared, c.assigned, c.nameless = map[machine.Var][]int{}, map[machine.Var][]int{}, c.hasNameless()
	taken, links := map[int]bool{c.wordInit: true}, map[link]bool{}
	c.eachAction(func(a *action, _ *location) {
		for _, p := range a.patterns {
			if words := p.required(); len(words) == 1 {
				taken[words[0]] = true
			}
		}
		for _, f := range a.fields() {
			if f.b.word && !f.b.indirect {
				c.operandWords, taken[f.b.n] = append(c.operandWords, f.b.n), true
			}
			for _, v := range f.targets {
				switch {
				case f.b.indirect && isVariable(f.b.n) && !isInput(f.b.n) && v < variableCount:
					links[link{v, machine.Var(f.b.n), f.compares()}] = true
				case f.b.indirect:
				case f.compares():
					c.compared[v] = append(c.compared[v], f.b.n)
				case f.operator == '=':
					c.assigned[v] = append(c.assigned[v], f.b.n)
				}
			}
		}
	})
	c.followLinks(links)
	c.operandWords = sortedOnce(c.operandWords)
	c.chooseIdle(taken)
}

// link says that a field about one variable has another as its second operand.
type link struct {
	subject, operand machine.Var
	compares         bool
}

// followLinks counts a variable as compared with what the variables one field away are compared with, or set to.
func (c *caterer) followLinks(links map[link]bool) {
	for _, constants := range []map[machine.Var][]int{c.compared, c.assigned} {
		for v := range constants {
			constants[v] = sortedOnce(constants[v])
		}
	}
	direct := maps.Clone(c.compared)
	inherit := func(v machine.Var, constants ...int) {
		c.compared[v] = sortedOnce(slices.Concat(c.compared[v], constants))
	}
	for l := range links {
		if !l.compares {
			inherit(l.operand, direct[l.subject]...)
			continue
		}
		inherit(l.subject, append(slices.Clip(c.assigned[l.operand]), c.variable(l.operand).Initial)...)
		inherit(l.operand, append(slices.Clip(c.assigned[l.subject]), c.variable(l.subject).Initial)...)
	}
}

func sortedOnce(numbers []int) []int { return slices.Compact(slices.Sorted(slices.Values(numbers))) }

func (c *caterer) chooseIdle(taken map[int]bool) {
	wait := c.words.entry(c.words.indexes["wait"])
	candidates := []int{wait.root}
	for index := wordNorth; index < len(c.words.entries); index++ {
		if isDirection(index) || index > wordAll {
			candidates = append(candidates, c.words.entries[index].root)
		}
	}
	c.idle = wordAny
	for _, word := range append(candidates, wordVersion) {
		if e := c.words.entry(word); word > wordHistory && !taken[word] && !e.late && e.spelling != "" {
			c.idle = word
			break
		}
	}
	if c.world.Idle = c.words.entries[c.idle].spelling; wait.text != "" && !wait.late {
		c.world.Idle = wait.text
	}
}
