package reports

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"awstest/internal/corpus"
)

// A browser is headless Chromium, with one tab.
type browser struct {
	*testing.T
	tab context.Context
}

// newBrowser starts Chromium. Anything that a page logs, throws or is refused fails the test.
func newBrowser(t *testing.T) browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		corpus.Skip(t, "install chromium to run this test")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Getuid() == 0))
	for _, name := range []string{
		"disable-gpu", "disable-quic", "no-first-run",
		"disable-background-networking", "disable-component-update", "disable-sync",
	} {
		options = append(options, chromedp.Flag(name, true))
	}
	limited, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	allocator, stop := chromedp.NewExecAllocator(limited, options...)
	tab, closeTab := chromedp.NewContext(allocator)
	messages, done := chromedp.Console(tab), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err != nil {
				return
			}
			t.Errorf("the page logged: %s", message)
		}
	}()
	t.Cleanup(func() {
		closeTab()
		stop()
		cancel()
		<-done
	})
	return browser{t, tab}
}

func (b browser) run(name string, test func(browser)) {
	b.Run(name, func(t *testing.T) { test(browser{t, b.tab}) })
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.tab, actions...); err != nil {
		b.Fatal(err)
	}
}

// A window is the size of a browser's window.
type window struct{ width, height int64 }

var laptop, phone = window{1366, 650}, window{360, 740}

// open shows a report in a window, at a place if one is given.
func (b browser) open(report string, size window, place string) {
	b.Helper()
	path := write(b.T, filepath.Join(b.TempDir(), "report.html"), report)
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), Fragment: place}
	b.do(chromedp.EmulateViewport(size.width, size.height), chromedp.Navigate(address.String()))
}

func (b browser) reload() {
	b.Helper()
	b.do(chromedp.Reload())
}

// value returns a JavaScript expression as a string.
func (b browser) value(expression string) string {
	b.Helper()
	value, err := chromedp.Run(b.tab, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
	return value
}

// await evaluates an expression until its value is accepted, since Back and the address take a moment.
func (b browser) await(expression, want string, accepts func(got, want string) bool) {
	b.Helper()
	got := b.value(expression)
	for tries := 0; tries < 100 && !accepts(got, want); tries++ {
		time.Sleep(50 * time.Millisecond)
		got = b.value(expression)
	}
	if !accepts(got, want) {
		b.Errorf("%s is %.400q, want %q", expression, got, want)
	}
}

func first(selector string) string { return "document.querySelector(`" + selector + "`)" }
func all(selector string) string   { return "[...document.querySelectorAll(`" + selector + "`)]" }

func (b browser) is(expression, want string) {
	b.Helper()
	b.await(expression, want, func(got, want string) bool { return got == want })
}

// shows looks in the text of every element that a selector matches, joined by "|".
func (b browser) shows(selector, want string) {
	b.Helper()
	b.await(all(selector)+".map(node => node.textContent).join('|')", want, strings.Contains)
}

func (b browser) has(selector string) {
	b.Helper()
	b.is("!!"+first(selector), "true")
}

// sees checks that each element is in the window without scrolling, and that nothing covers or clips its first line.
func (b browser) sees(selectors ...string) {
	b.Helper()
	for _, selector := range selectors {
		b.is(`(node => {
			const box = node?.getClientRects()[0];
			const x = box?.left + box?.width / 2, y = box?.top + Math.min(box?.height / 2, 12);
			return !!box && node.contains(document.elementFromPoint(x, y));
		})(`+first(selector)+`)`, "true")
	}
}

// copies presses a button, and returns what it gave to the clipboard.
func (b browser) copies(selector string) string {
	b.Helper()
	b.value("navigator.clipboard.writeText = async text => window.copied = text")
	b.click(selector)
	b.shows(selector, "Copied")
	return b.value("window.copied")
}

// click uses the mouse, so it fails on what a reader could not reach.
func (b browser) click(selector string) {
	b.Helper()
	if b.value("!!"+first(selector)) != "true" {
		b.Fatalf("there is no %s to click", selector)
	}
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b browser) press(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys))
}

func (b browser) prefer(scheme string) {
	b.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	_, err := chromedp.Call(b.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	if err != nil {
		b.Fatal(err)
	}
}
