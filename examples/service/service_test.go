package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi/pool"
)

func TestMain(m *testing.M) {
	// Two decoders with faults, of which the workers know too.
	image.RegisterFormat("crash", "crash", nil, func(io.Reader) (image.Config, error) { os.Exit(3); return image.Config{}, nil })
	image.RegisterFormat("hang", "hang", nil, func(io.Reader) (image.Config, error) { time.Sleep(time.Hour); return image.Config{}, nil })
	pool.Serve()
	m.Run()
}

func TestTheServiceOutlivesBadPictures(t *testing.T) {
	p, err := pool.Start(1, pool.Grace(0))
	require.NoError(t, err)
	defer p.Close()
	post := func(timeout time.Duration, query string, body []byte) *httptest.ResponseRecorder {
		reply := httptest.NewRecorder()
		newHandler(p, timeout).ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "/thumbnail"+query, bytes.NewReader(body)))
		return reply
	}
	require.Equal(t, http.StatusInternalServerError, post(time.Minute, "", []byte("crash")).Code)
	require.Equal(t, http.StatusGatewayTimeout, post(50*time.Millisecond, "", []byte("hang")).Code)
	require.Equal(t, http.StatusBadRequest, post(time.Minute, "", []byte("no picture")).Code)
	require.Equal(t, http.StatusBadRequest, post(time.Minute, "?side=0", nil).Code)
	require.Equal(t, http.StatusBadRequest, post(time.Minute, "", make([]byte, maxUpload+1)).Code)

	stripes := image.NewGray(image.Rect(0, 0, 40, 20))
	for i := range stripes.Pix {
		stripes.Pix[i] = byte(i % 2 * 200)
	}
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, stripes))
	reply := post(time.Minute, "?side=10", file.Bytes())
	require.Equal(t, http.StatusOK, reply.Code)
	small, err := png.Decode(reply.Body)
	require.NoError(t, err)
	require.Equal(t, image.Rect(0, 0, 10, 5), small.Bounds())
	require.Equal(t, color.RGBA{100, 100, 100, 255}, small.At(9, 4))
}
