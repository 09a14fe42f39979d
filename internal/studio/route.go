package studio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"reflect"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/novella-vn/novella/internal/diag"
)

// route is one thing that the page can ask. The tests write the page's types from
// request and response.
type route struct {
	name              string
	request, response reflect.Type // Nil for a resource.
	serve             func(*project, http.ResponseWriter, *http.Request)
}

// none is the request or the response of a route that needs none.
type none struct{}

// revisionHeader holds, in a response, the revision that it shows, and in a change,
// the one that the page saw.
const revisionHeader = "Novella-Revision"

// query is a route that reads the project, and has it to itself meanwhile.
func query[Req, Resp any](name string, do func(*project, Req) (Resp, error)) route {
	return typed(name, func(ctx context.Context, p *project, revision *int, req Req) (resp Resp, err error) {
		p.mu.Lock()
		defer p.mu.Unlock()
		if err := ctx.Err(); err != nil { // The page has lost interest.
			return resp, err
		}
		defer func() { *revision = p.revision }()
		return do(p, req)
	})
}

// command is a route that writes files by its own means, whatever revision the page saw.
// Unlike a query it is carried out even if the page has been closed.
func command[Req, Resp any](name string, do func(*project, Req) (Resp, error)) route {
	return typed(name, func(_ context.Context, p *project, revision *int, req Req) (Resp, error) {
		p.mu.Lock()
		defer p.mu.Unlock()
		defer func() { *revision = p.revision }()
		return do(p, req)
	})
}

// change is a route that edits files, as one step with a title such as "Move line".
func change[Req, Resp any](name, title string, do func(*transaction, Req) (Resp, error)) route {
	return typed(name, func(_ context.Context, p *project, revision *int, req Req) (resp Resp, err error) {
		p.mu.Lock()
		defer p.mu.Unlock()
		err = p.transact(title, *revision, func(t *transaction) error {
			resp, err = do(t, req)
			return err
		})
		*revision = p.revision
		return resp, err
	})
}

// slow is a route that runs beside the others. It reaches the project only through
// [locked], most often for a snapshot.
func slow[Req, Resp any](name string, do func(context.Context, *project, Req) (Resp, error)) route {
	return typed(name, func(ctx context.Context, p *project, revision *int, req Req) (Resp, error) {
		*revision = int(p.announced.Load())
		return do(ctx, p, req)
	})
}

const maxRequest = 512 << 20

func typed[Req, Resp any](name string, do func(ctx context.Context, p *project, revision *int, req Req) (Resp, error)) route {
	return route{name, reflect.TypeFor[Req](), reflect.TypeFor[Resp](), func(p *project, w http.ResponseWriter, r *http.Request) {
		var req Req
		if err := json.UnmarshalRead(http.MaxBytesReader(w, r.Body, maxRequest), &req, jsontext.AllowInvalidUTF8(true)); err != nil {
			if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
				err = errors.New("that is too much to take at once; copy it into the game's folder instead")
			}
			reply(w, http.StatusBadRequest, failure{Message: err.Error()})
			return
		}
		revision, _ := strconv.Atoi(r.Header.Get(revisionHeader))
		resp, err := do(r.Context(), p, &revision, req)
		w.Header().Set(revisionHeader, strconv.Itoa(revision))
		if clash, ok := errors.AsType[*conflict](err); ok {
			reply(w, http.StatusConflict, failure{err.Error(), clash})
		} else if err != nil {
			reply(w, http.StatusUnprocessableEntity, failure{Message: diag.Printable(err.Error())})
		} else {
			reply(w, http.StatusOK, resp)
		}
	}}
}

// failure is the response of a route that has returned an error.
type failure struct {
	Message  string    `json:"message"`
	Conflict *conflict `json:"conflict"`
}

// reply sends JSON in which a nil slice or map is empty, as the page's types say.
func reply(w http.ResponseWriter, status int, body any) {
	data, err := json.Marshal(body, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		reply(w, http.StatusInternalServerError, failure{Message: fmt.Sprint("the answer cannot be sent: ", err)})
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(data)
}

// resource is a slow route that an element can load, such as a thumbnail.
func resource(name, contentType string, do func(context.Context, *project, url.Values) ([]byte, error)) route {
	return route{name: name, serve: func(p *project, w http.ResponseWriter, r *http.Request) {
		data, err := do(r.Context(), p, r.URL.Query())
		if err != nil {
			http.Error(w, err.Error(), http.StatusNotFound)
			return
		}
		inert(w)
		w.Header().Set("Content-Type", contentType)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	}}
}
