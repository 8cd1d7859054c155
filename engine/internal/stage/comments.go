package stage

import (
	"sort"
	"strings"

	"awstest/internal/text"
)

// The most of an action's comments that is kept, to show beside its rule.
const (
	maxComments    = 10
	longestComment = 300
)

// comment is a remark of the author's, without its marks.
type comment struct {
	words               string
	firstLine, lastLine int
	// alone says that nothing comes before it on its line.
	alone bool
}

// comments returns those of the written text, in order.
func (src *source) comments() []comment {
	var all []comment
	for part := range stringsAndComments(src.written) {
		if part.quoted {
			continue
		}
		c := comment{firstLine: src.lineOf(part.from), lastLine: src.lineOf(part.to - 1)}
		c.words = text.Clip(strings.Trim(src.written[part.from:part.to], "{-} \t\r\n"), longestComment)
		c.alone = strings.TrimRight(src.written[src.lines[c.firstLine-1]:part.from], " \t") == ""
		all = append(all, c)
	}
	return all
}

// commentOn joins the comments on some lines, and those that stand just above them.
func commentOn(comments []comment, firstLine, lastLine int) string {
	first := sort.Search(len(comments), func(i int) bool { return comments[i].firstLine >= firstLine })
	earliest := max(0, first-maxComments)
	for first > earliest && comments[first-1].alone && comments[first-1].lastLine == firstLine-1 {
		first--
		firstLine = comments[first].firstLine
	}
	var words []string
	for _, c := range comments[first:min(len(comments), first+maxComments)] {
		if c.firstLine <= lastLine {
			words = append(words, c.words)
		}
	}
	return text.Clip(strings.Join(words, " "), longestComment)
}
