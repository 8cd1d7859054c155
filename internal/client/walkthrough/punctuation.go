package walkthrough

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/text"
)

// punctuation is every sign that this file gives a meaning to.
const punctuation = ",.;/()[]#-–—"

var (
	quotation       = regexp.MustCompile(`"[^"]*(?:"|$)|“[^”]*(?:”|$)|\d[.,]\d`)
	bracketed       = regexp.MustCompile(`\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]`)
	separator       = regexp.MustCompile(` *(?:[,;.]+| / ) *`)
	trailingComment = regexp.MustCompile(` (?:#+(?:\D|$)|//|-- )`)
	dash            = regexp.MustCompile(` [-–—] +\pL`)
	hasLetter       = regexp.MustCompile(`\pL`).MatchString

	// connective joins a command to the one before it, and place names the room before a list.
	connective      = regexp.MustCompile(`(?i)^(?:and then|then|and|e poi|poi|quindi) `)
	roomPrefix      = regexp.MustCompile(`^[^:]{1,40}: +`)
	sentenceOpening = regexp.MustCompile(`(?i)^(?:an?|the|it|you|he|she|they|there|this|that|which|but|or|if|so|now|` +
		`do not|don['’]t|never|be|careful|remember|note|when|while|because|otherwise|` +
		`il|lo|la|le|gli|una?|che|ma|se|ora|non|attenzione|altrimenti)\b`)
	repetition = regexp.MustCompile(`(?i)^(?:[x×] ?(\d{1,7})|(\d{1,7}) ?(?:times|volte|x|×)|twice|due volte)$`)
)

// isLiteral reports whether a line has no punctuation to read. A slash begins one of awstest's own commands.
func isLiteral(l line) bool {
	return l.comment || !strings.ContainsAny(l.text, punctuation) || strings.HasPrefix(l.text, "/")
}

func blankOut(s string) string { return strings.Repeat("x", len(s)) }

// mask blots out the text whose punctuation belongs to a command: quotations, numbers and the names of objects.
// The result has the same length, so that what is found in it can be cut from the original.
func (r *reader) mask(s string) string {
	r.parser.start()
	if lower := strings.ToLower(s); len(lower) == len(s) {
		s = lower
	}
	for _, name := range r.parser.oddNames {
		s = strings.ReplaceAll(s, name, blankOut(name))
	}
	return quotation.ReplaceAllStringFunc(s, blankOut)
}

// maskBrackets is mask, with remarks blotted out too.
func (r *reader) maskBrackets(s string) string {
	return bracketed.ReplaceAllStringFunc(r.mask(s), blankOut)
}

func hasOpenBracket(s string) bool {
	return strings.Count(s, "(")+strings.Count(s, "[") > strings.Count(s, ")")+strings.Count(s, "]")
}

// joinBrackets puts a remark that runs over a few lines on the first of them.
func joinBrackets(lines []line) []line {
	const maxLines = 5
	kept := lines[:0]
	for i := 0; i < len(lines); i++ {
		l, joined, last := lines[i], lines[i].text, i
		for !l.comment && hasOpenBracket(joined) && last+1 < min(i+maxLines, len(lines)) && !lines[last+1].comment {
			last++
			joined += " " + lines[last].text
		}
		if !hasOpenBracket(joined) {
			l.text, i = joined, last
		}
		kept = append(kept, l)
	}
	return kept
}

// cutComments removes what follows # or // from each line.
func (r *reader) cutComments(lines []line) []line {
	for i, l := range lines {
		if isLiteral(l) {
			continue
		}
		found := trailingComment.FindStringIndex(r.maskBrackets(l.text))
		if found != nil && !r.parser.ownsPunctuation(l.text) {
			r.noteStyle(comments)
			lines[i].text = strings.TrimSpace(l.text[:found[0]])
			lines[i].remarks = []string{strings.TrimLeft(l.text[found[0]:], " #/-")}
		}
	}
	return lines
}

// listItem is text between separators, with the separator that ends it.
type listItem struct{ text, end string }

// split cuts a line at each separator that is not the game's own.
func (r *reader) split(s string) []listItem {
	var pieces []listItem
	start := 0
	for _, found := range separator.FindAllStringIndex(r.maskBrackets(s), -1) {
		if end := s[found[0]:found[1]]; !r.parser.ownsSeparator(end) {
			pieces, start = r.add(pieces, listItem{s[start:found[0]], end}), found[1]
		}
	}
	return r.add(pieces, listItem{text: s[start:]})
}

// add appends a piece, or joins it to the last if the game takes the two for one command.
func (r *reader) add(pieces []listItem, next listItem) []listItem {
	if next.text == "" {
		return pieces
	}
	if r.parser.ownsPunctuation(next.text + strings.TrimSpace(next.end)) {
		next.text += strings.TrimSpace(next.end)
	}
	if len(pieces) == 0 {
		return append(pieces, next)
	}
	last := &pieces[len(pieces)-1]
	joined := last.text + last.end + next.text
	if r.parser.ownsPunctuation(joined) || r.isAnotherObject(*last, next.text) {
		*last = listItem{joined, next.end}
		return pieces
	}
	next.text = connective.ReplaceAllString(next.text, "")
	return append(pieces, next)
}

// isAnotherObject reports whether some text goes on from a command as in "drop lamp, key", in a game that allows that.
func (r *reader) isAnotherObject(command listItem, next string) bool {
	_, object, _ := strings.Cut(command.text, " ")
	return len(command.text) < maxCommandBytes && strings.HasPrefix(command.end, ",") &&
		r.parser.isNoun(object) && r.parser.isNoun(next) && !r.parser.isCommand(next) &&
		r.parser.hearsAlike(command.text+command.end+next, command.text+" "+next)
}

// cutRemarks returns a piece without the words in brackets, and those words.
func (r *reader) cutRemarks(s string) (command string, cut []string) {
	if !strings.ContainsAny(s, "([") || r.parser.ownsPunctuation(s) {
		return s, nil
	}
	var kept strings.Builder
	start := 0
	for _, found := range bracketed.FindAllStringIndex(r.mask(s), -1) {
		if remark := strings.TrimSpace(s[found[0]+1 : found[1]-1]); hasLetter(remark) {
			kept.WriteString(s[start:found[0]] + " ")
			cut, start = append(cut, remark), found[1]
		}
	}
	if cut == nil {
		return s, nil
	}
	return text.Fold(kept.String() + s[start:]), cut
}

// isCommand reports whether a piece is a command, once its remarks are gone.
func (r *reader) isCommand(s string) bool {
	command, _ := r.cutRemarks(s)
	return r.parser.isCommand(command)
}

func (r *reader) beginsWithCommand(s string) bool {
	pieces := r.split(s)
	return len(pieces) > 0 && r.isCommand(pieces[0].text)
}

func (r *reader) countCommands(pieces []listItem) int {
	count := 0
	for _, p := range pieces {
		if r.isCommand(p.text) {
			count++
		}
	}
	return count
}

// mostlyLists reports whether most commands are in lists, or at least end with a full stop or a comma.
func (r *reader) mostlyLists(lines []line) bool {
	listed, others := 0, 0
	for _, l := range lines {
		if l.blank() || l.comment {
			continue
		}
		var pieces []listItem
		if !isLiteral(l) {
			pieces = r.split(l.text)
		}
		if count := r.countCommands(pieces); count > 1 || count == 1 && pieces[len(pieces)-1].end != "" {
			listed += count
		} else {
			others++
		}
	}
	return listed > others
}

// unwrap rejoins the commands that the end of a line has cut in two, in paragraphs that were wrapped to a width.
func (r *reader) unwrap(lines []line) []line {
	for start := 0; start < len(lines); start++ {
		end := start
		for end < len(lines) && !lines[end].blank() && !lines[end].comment {
			end++
		}
		if paragraph := lines[start:end]; r.isWrapped(paragraph) {
			r.carryOver(paragraph)
		}
		start = end
	}
	return lines
}

// isWrapped tells running text from lines that each hold a few whole commands.
func (r *reader) isWrapped(paragraph []line) bool {
	for i, l := range paragraph {
		if strings.HasSuffix(l.text, ",") || i == len(paragraph)-1 && strings.HasSuffix(l.text, ".") {
			return true
		}
		pieces := r.split(l.text)
		if i > 0 && len(pieces) > 0 && r.parser.isNoun(pieces[0].text) && !r.isCommand(pieces[0].text) {
			return true
		}
	}
	return false
}

// carryOver moves the unfinished end of each list to the start of the next line.
func (r *reader) carryOver(paragraph []line) {
	for i := range len(paragraph) - 1 {
		s := paragraph[i].text
		found := separator.FindAllStringIndex(r.maskBrackets(s), -1)
		if len(found) == 0 {
			continue
		}
		end := found[len(found)-1][1]
		paragraph[i].text = strings.TrimSpace(s[:end])
		paragraph[i+1].text = strings.TrimSpace(s[end:] + " " + paragraph[i+1].text)
	}
}

// splitLines returns a line for each command. InLists says that the file is mostly lists.
func (r *reader) splitLines(lines []line, inLists bool) ([]line, error) {
	result := make([]line, 0, len(lines))
	for _, l := range lines {
		if isLiteral(l) {
			result = append(result, l)
			continue
		}
		pieces, isList := r.listIn(l.text, inLists)
		for _, p := range pieces {
			command, err := r.readPiece(line{number: l.number, text: p.text}, isList)
			if err != nil {
				return nil, err
			}
			count := repeats(command)
			if len(result)+count > maxCommands {
				return nil, tooLong(r.file)
			}
			result = append(result, command)
			command.remarks = nil
			result = append(result, slices.Repeat([]line{command}, count-1)...)
		}
		if last := len(result) - 1; len(pieces) > 0 {
			result[last].remarks = append(result[last].remarks, l.remarks...)
		}
	}
	r.respell(result)
	return result, nil
}

// listIn returns the pieces of a line that is a list. Any other line is one piece.
func (r *reader) listIn(s string, inLists bool) (pieces []listItem, isList bool) {
	pieces = r.split(s)
	switch {
	case inLists:
		r.noteStyle(punctuated)
	case r.countCommands(pieces) > 1:
		r.noteStyle(someLists)
	default:
		return []listItem{{text: s}}, false
	}
	return pieces, true
}

// readPiece takes the remarks out of a piece. If it is nothing but a remark, it becomes a comment.
func (r *reader) readPiece(l line, inList bool) (line, error) {
	l.text, l.remarks = r.cutRemarks(l.text)
	if l.remarks != nil {
		r.noteStyle(remarks)
	}
	if l.text == "" {
		return line{number: l.number, text: strings.Join(l.remarks, "; "), comment: true}, nil
	}
	if found := dash.FindStringIndex(r.mask(l.text)); found != nil && !r.parser.ownsPunctuation(l.text) {
		command, remark := l.text[:found[0]], strings.TrimLeft(l.text[found[0]:], " -–—")
		if r.parser.isCommand(command) && r.parser.isCommand(remark) {
			return l, text.Errorf(r.file, l.number, "%s, after the dash, could be a command or a remark; "+
				"put a comma before a command, and brackets round a remark", text.Quote(remark))
		}
		r.noteStyle(comments)
		l.text, l.remarks = command, append(l.remarks, remark)
	}
	if !inList {
		return l, nil
	}
	room := roomPrefix.FindString(l.text)
	if room != "" && (r.parser.isCommand(l.text[len(room):]) || !r.parser.isCommand(l.text)) {
		l.text, l.remarks = l.text[len(room):], append(l.remarks, strings.TrimRight(room, ": "))
	}
	if r.isProse(l.text) {
		r.noteStyle(prose)
		l.comment = true
	}
	return l, nil
}

// isProse tells a sentence in a list from a command that is mistyped,
// or that begins with a word that the game passes over.
func (r *reader) isProse(s string) bool {
	const minWords = 3
	if len(strings.Fields(s)) < minWords || r.parser.isCommand(s) {
		return false
	}
	return sentenceOpening.MatchString(s) || !r.parser.picksWordsFrom(s)
}

// repeats returns how often a command is to be typed: more than once if a remark says "3 times" or "x3".
func repeats(l line) int {
	for _, remark := range l.remarks {
		if found := repetition.FindStringSubmatch(remark); found != nil && !l.comment {
			count, err := strconv.Atoi(found[1] + found[2])
			if err != nil {
				return 2 // It is in words.
			}
			return max(count, 1)
		}
	}
	return 1
}

// respell takes the capitals off a published walkthrough, where the game would not know its commands with them.
func (r *reader) respell(lines []line) {
	for i := 0; len(r.styles) > 0 && i < len(lines); i++ {
		if !lines[i].comment {
			lines[i].text = r.parser.spelling(lines[i].text)
		}
	}
}
