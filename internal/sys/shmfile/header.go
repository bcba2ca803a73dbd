package shmfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
)

// HeaderSize is the room that a segment's header takes. It takes the file's
// last bytes, so that the user's bytes start on a huge-page border:
//
//	0  magic, 8 bytes
//	8  version, 32 bits, little-endian like the rest
//	12 flags, 32 bits
//	16 the user's size, 64 bits
//
// Every version keeps the magic, and the rule that the owner locks the file.
const HeaderSize = 64

const (
	magic        = "TANDEMSG"
	version      = 1
	flagCollapse = 1
)

// Header describes a segment.
type Header struct {
	Size     int  // of the user's bytes
	Collapse bool // whether Reserve should try transparent huge pages
}

var errNotSegment = errors.New("not a Tandem segment")

// WriteHeader reserves the file's last page and labels the file as a segment.
func (f *File) WriteHeader(h Header) error {
	if err := f.Allocate(len(f.Mem)-f.PageSize, f.PageSize); err != nil {
		return err
	}
	raw := f.Mem[len(f.Mem)-HeaderSize:]
	copy(raw, magic)
	binary.LittleEndian.PutUint32(raw[8:], version)
	if h.Collapse {
		binary.LittleEndian.PutUint32(raw[12:], flagCollapse)
	}
	binary.LittleEndian.PutUint64(raw[16:], uint64(h.Size))
	return nil
}

// ReadHeader reads and checks the header of a file that another process made.
func ReadHeader(file *os.File) (Header, error) {
	raw, room, err := rawHeader(file)
	if err != nil {
		return Header{}, err
	}
	if v := binary.LittleEndian.Uint32(raw[8:]); v != version {
		return Header{}, fmt.Errorf("the segment has format %d, not %d: build all programs with one version of Tandem", v, version)
	}
	size := binary.LittleEndian.Uint64(raw[16:])
	if size > uint64(room) {
		return Header{}, fmt.Errorf("the segment claims %d bytes but holds %d", size, room)
	}
	return Header{Size: int(size), Collapse: binary.LittleEndian.Uint32(raw[12:])&flagCollapse != 0}, nil
}

// rawHeader returns a header of any version, and its offset.
func rawHeader(file *os.File) (raw [HeaderSize]byte, offset int64, err error) {
	info, err := file.Stat()
	if err != nil {
		return raw, 0, err
	}
	offset = info.Size() - HeaderSize
	if !info.Mode().IsRegular() || offset < 0 {
		return raw, 0, errNotSegment
	}
	if _, err := file.ReadAt(raw[:], offset); err != nil {
		return raw, 0, err
	}
	if string(raw[:len(magic)]) != magic {
		return raw, 0, errNotSegment
	}
	return raw, offset, nil
}
