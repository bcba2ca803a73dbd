package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/tandem-mpi/tandem/mpi/pool"
)

const (
	maxUpload = 16 << 20
	maxSide   = 1024
	// maxRequests bounds the uploads that wait in memory for a worker.
	maxRequests = 64
)

func newHandler(p *pool.Pool, timeout time.Duration) http.Handler {
	admitted := make(chan struct{}, maxRequests)
	mux := http.NewServeMux()
	mux.HandleFunc("POST /thumbnail", func(w http.ResponseWriter, r *http.Request) {
		select {
		case admitted <- struct{}{}:
			defer func() { <-admitted }()
		default:
			http.Error(w, "the server is busy; try again later", http.StatusServiceUnavailable)
			return
		}
		// The request's context also ends when the client goes away, and the task's with it.
		ctx, cancel := context.WithTimeout(r.Context(), timeout)
		defer cancel()
		job, err := readJob(w, r)
		var small []byte
		if err == nil {
			small, err = thumbnail.Call(ctx, p, job)
		}
		if err != nil {
			http.Error(w, err.Error(), statusOf(err))
			return
		}
		w.Header().Set("Content-Type", "image/png")
		_, _ = w.Write(small) // the client may have gone
	})
	return mux
}

func readJob(w http.ResponseWriter, r *http.Request) (job Job, err error) {
	job.Side, err = strconv.Atoi(cmp.Or(r.URL.Query().Get("side"), "128"))
	if err != nil || job.Side < 1 || job.Side > maxSide {
		return job, fmt.Errorf("%w: give a side of 1 to %d", errBadJob, maxSide)
	}
	if job.Picture, err = io.ReadAll(http.MaxBytesReader(w, r.Body, maxUpload)); err != nil {
		return job, fmt.Errorf("%w: %w; send a picture of at most %d MiB", errBadJob, err, maxUpload>>20)
	}
	return job, nil
}

func statusOf(err error) int {
	switch {
	case errors.Is(err, errBadJob): // even if a worker returned it
		return http.StatusBadRequest
	case errors.Is(err, context.DeadlineExceeded):
		return http.StatusGatewayTimeout
	}
	return http.StatusInternalServerError
}
