package studio

import (
	"fmt"
	"net/http"
	"sync"
)

// news tells the open pages of each new revision, as server-sent events.
type news struct {
	mu       sync.Mutex
	revision int
	next     chan struct{} // Closed when there is a newer one.
}

func (n *news) publish(revision int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.next != nil {
		close(n.next)
	}
	n.revision, n.next = revision, make(chan struct{})
}

func (n *news) latest() (int, <-chan struct{}) {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.revision, n.next
}

func (n *news) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		revision, next := n.latest()
		fmt.Fprintf(w, "retry: 1000\ndata: %d\n\n", revision)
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
