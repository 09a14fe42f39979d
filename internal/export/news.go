package export

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
)

// News sends messages to the open pages, as server-sent events. A slow page gets only the latest.
type News struct {
	mu      sync.Mutex
	message string
	stands  bool
	next    chan struct{} // Closed when there is a newer message.
}

// Publish sends a message. One that stands is also sent to the pages that open before the next.
func (n *News) Publish(message string, stands bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.next != nil {
		close(n.next)
	}
	n.message, n.stands, n.next = message, stands, nil
}

func (n *News) latest() (message string, stands bool, next <-chan struct{}) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.next == nil {
		n.next = make(chan struct{})
	}
	return n.message, n.stands, n.next
}

func (n *News) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for first := true; ; first = false {
		message, stands, next := n.latest()
		if stands || !first {
			fmt.Fprintf(w, "data: %s\n\n", strings.ReplaceAll(message, "\n", "\ndata: "))
		}
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-r.Context().Done():
			return
		case <-next:
		}
	}
}
