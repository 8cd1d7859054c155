package reports

import (
	"html/template"
	"io"

	"awstest/explorer"
	"awstest/internal/text"
)

// CompareHTML writes a comparison as one page, with the two replies of each difference side by side.
func CompareHTML(w io.Writer, c *explorer.Comparison) error {
	verdict, verdictTone := compareVerdict(c)
	style := pageAsset("page/base.css") + pageAsset("page/compare/*.css")
	functions := template.FuncMap{"text": text.Printable, "sides": sidesOf, "draws": drawList}
	layout, err := template.New("").Funcs(functions).Parse(pageAsset("page/compare/compare.html"))
	if err != nil {
		return err
	}
	return layout.Execute(w, struct {
		Verdict     string
		Tone        tone
		Differences []explorer.Difference
		Sections    []section
		Policy      string
		Style       template.CSS
	}{
		verdict, verdictTone, c.Differences, compareSections(c),
		"default-src 'none'; style-src " + digest(style), template.CSS(style),
	})
}
