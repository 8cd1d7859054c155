package scenario

import "strings"

// checkInputs shows Options.Check the files that the run has read, and those that its steps are going to.
func (r *run) checkInputs(players []*player) error {
	if r.options.Check == nil {
		return nil
	}
	inputs, named := r.files.inputs(), map[string]bool{}
	for _, p := range players {
		for _, s := range p.script.steps {
			if !s.definition.namesFile() {
				continue
			}
			if path := p.script.feature.locate(s.arguments[0]); !named[path] {
				inputs, named[path] = append(inputs, path), true
			}
		}
	}
	return r.options.Check(inputs)
}

// namesFile reports whether the step's first value is a walkthrough or a transcript, as its sample shows.
func (d *definition) namesFile() bool {
	first, _, _ := strings.Cut(d.english, "}")
	return strings.HasSuffix(first, `.txt"`)
}
