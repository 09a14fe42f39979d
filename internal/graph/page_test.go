//go:build !js

package graph_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/novella-vn/novella/internal/need"
)

// A reader's actions, and what each leads to. The elements are found by the page's own ids.
const reading = `(() => {
	const $ = (selector) => document.querySelector(selector), seen = [document.title];
	const width = () => $("svg").getBoundingClientRect().width, whole = width();
	$("#in").click();
	seen.push(width() > whole);
	$("#search").value = "<SCRIPT>";
	$("#search").dispatchEvent(new Event("input"));
	$("#lists button").click();
	seen.push($(".box.chosen title").textContent.includes("<script>1&2</script>"), document.querySelectorAll(".line.chosen").length);
	$(".signpost rect").dispatchEvent(new MouseEvent("click", {bubbles: true}));
	seen.push($("#status").textContent, $(".label.unreachable").dataset.name, document.scripts.length);
	return seen.join("|");
})()`

func TestThePageInABrowser(t *testing.T) {
	need.Time(t)
	ctx, cancel := chromedp.NewExecAllocator(t.Context(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(need.Program(t, "chromium")), chromedp.WSURLReadTimeout(2*time.Minute))...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()
	page := build(t, markupStory).HTML()
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(page)) }))
	defer host.Close()
	if err := chromedp.Do(ctx, chromedp.Navigate(host.URL)); err != nil {
		t.Fatal(err)
	}
	got, err := chromedp.Run(ctx, chromedp.Evaluate[string](reading))
	if want := "</title><b>{{script}}|true|true|2|start\na.novella:2|lost|1"; got != want || err != nil {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}
