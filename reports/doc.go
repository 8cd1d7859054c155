// Package reports shows the results of exploring, linting and running features:
// at a terminal, as JSON, as one offline HTML page, and in the forms that CI reads.
//
// It decides nothing. Whatever a game or a feature says stays text in every form.
// Each function returns the first error of its writer.
//
// All forms share their sentences, which are in verdict.go, route.go and wording.go. An HTML
// page is the template page/page.html, its data as JSON, and the modules in page/script.
// Their one state is in state.js, and main.js draws the page from it.
package reports
