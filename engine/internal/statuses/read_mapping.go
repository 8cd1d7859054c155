package statuses

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"awstest/internal/machine"
	"awstest/internal/text"
	"awstest/internal/yamlfile"
)

// mapping is a YAML mapping whose keys have been checked.
type mapping struct {
	r      *reader
	what   string // "a thing"
	at     machine.Source
	values map[string]*yaml.Node
	// faulty says that a fault has been reported, which may be why a key is missing.
	faulty bool
}

// mapping reads a mapping that may have some keys. A nil or empty node has none of them.
func (r *reader) mapping(n *yaml.Node, what string, keys ...string) *mapping {
	rec := &mapping{r: r, what: what, at: r.source(n), values: map[string]*yaml.Node{}}
	if n != nil && !yamlfile.IsNull(yamlfile.Resolve(n)) {
		rec.fill(n, keys)
	}
	return rec
}

// fill adds the keys of a mapping that the mapping lacks. Its own come before those that it merges in with <<.
func (rec *mapping) fill(n *yaml.Node, keys []string) {
	n = yamlfile.Resolve(n)
	if n.Kind != yaml.MappingNode {
		rec.fail(n, "expected %s here; write it with the keys %s", rec.what, strings.Join(keys, ", "))
		return
	}
	var merged []*yaml.Node
	own := map[string]bool{}
	for i := 0; i+1 < len(n.Content); i += 2 {
		key, value := yamlfile.Resolve(n.Content[i]), yamlfile.Resolve(n.Content[i+1])
		switch {
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.Tag == "!!merge":
			merged = append(merged, value)
		case !slices.Contains(keys, key.Value):
			rec.fail(key, "%s has no key %s; use %s", rec.what, text.Quote(key.Value), strings.Join(keys, ", "))
		case own[key.Value]:
			message := fmt.Sprintf("%q is given twice, and only this one counts; join the two, or remove one", key.Value)
			rec.r.story.remarks.Warn("repeated-key", rec.r.source(key), message, rec.what, key.Value)
			rec.values[key.Value] = value
		case rec.values[key.Value] == nil:
			own[key.Value], rec.values[key.Value] = true, value
		}
	}
	for _, other := range merged {
		rec.fill(other, keys)
	}
}

func (rec *mapping) fail(n *yaml.Node, format string, args ...any) {
	rec.faulty = true
	rec.r.fail(rec.r.source(n), format, args...)
}

// node returns the value of a key, or nil if it is left out or left empty.
func (rec *mapping) node(key string) *yaml.Node {
	if n := rec.values[key]; n != nil && (!yamlfile.IsNull(n) || n.Value != "") {
		return n
	}
	return nil
}

// need reports whether a key has a value, and counts it a fault if not.
func (rec *mapping) need(key string) bool {
	if rec.node(key) == nil && !rec.faulty {
		rec.r.fail(rec.at, "%s needs %q; add it", rec.what, key)
	}
	return rec.node(key) != nil
}

func (rec *mapping) required(key string) scalar {
	rec.need(key)
	return rec.optional(key)
}

func (rec *mapping) optional(key string) scalar { return rec.r.scalar(rec.node(key), key) }

func (rec *mapping) flag(key string, otherwise bool) bool {
	value := rec.optional(key)
	switch strings.ToLower(value.text) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
		return false
	}
	if value.present() {
		rec.r.fail(value.at, "%q cannot be %s; write true or false", key, text.Quote(value.text))
	}
	return otherwise
}

func (rec *mapping) list(key string) []*yaml.Node {
	n := rec.node(key)
	if n == nil || yamlfile.IsNull(n) {
		return nil
	}
	if n.Kind != yaml.SequenceNode {
		rec.fail(n, "%q must be a list; start each of its items with \"- \"", key)
		return nil
	}
	return n.Content
}

func (rec *mapping) scalars(key string) []scalar {
	var values []scalar
	for _, n := range rec.list(key) {
		values = append(values, rec.r.scalar(n, key))
	}
	return values
}

// scalar reads a value as the text that it is written with, so that `on` is a word.
func (r *reader) scalar(n *yaml.Node, key string) scalar {
	if n == nil {
		return scalar{}
	}
	n = yamlfile.Resolve(n)
	switch {
	case n.Kind == yaml.ScalarNode:
	case n.Style&yaml.FlowStyle != 0:
		r.fail(r.source(n), "%q needs plain text here, not a list or keys in brackets; put the text in quotes", key)
	case n.Kind == yaml.MappingNode:
		r.fail(r.source(n), "%q needs plain text here; if the text has a colon, put it in quotes", key)
	case slices.Contains([]string{"intro", "transition", "finale"}, key):
		r.fail(r.source(n), "%q is a list here, but must be the name of a text; "+
			"move the list to the \"chunks\" of a text in texts.yml, and give its name here", key)
	default:
		r.fail(r.source(n), "%q needs plain text here, but has a list; "+
			"join the items into one text, without \"- \"", key)
	}
	return scalar{n.Value, r.source(n)}
}
