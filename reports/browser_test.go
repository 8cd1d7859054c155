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
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Getuid() == 0))
	for _, name := range []string{"disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update", "disable-sync"} {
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

// open shows a report in a window of some width, at an anchor if one is given.
func (b browser) open(report string, width int64, anchor string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), "report.html")
	if err := os.WriteFile(path, []byte(report), 0o644); err != nil {
		b.Fatal(err)
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), Fragment: anchor}
	b.do(chromedp.EmulateViewport(width, 900), chromedp.Navigate(address.String()))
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

// texts returns the text of every element that a selector matches, joined by "|".
func (b browser) texts(selector string) string {
	b.Helper()
	return b.value("[...document.querySelectorAll(`" + selector + "`)].map(node => node.textContent).join('|')")
}

func (b browser) is(expression, want string) {
	b.Helper()
	if got := b.value(expression); got != want {
		b.Errorf("%s is %q, want %q", expression, got, want)
	}
}

func (b browser) shows(selector, want string) {
	b.Helper()
	if got := b.texts(selector); !strings.Contains(got, want) {
		b.Errorf("%s shows %.300q, want %q", selector, got, want)
	}
}

func (b browser) has(selector string) {
	b.Helper()
	b.is("!!document.querySelector(`"+selector+"`)", "true")
}

// click uses the mouse, so it fails on what a reader could not reach.
func (b browser) click(selector string) {
	b.Helper()
	if b.value("!!document.querySelector(`"+selector+"`)") != "true" {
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
	if _, err := chromedp.Call(b.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		b.Fatal(err)
	}
}
