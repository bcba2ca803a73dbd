package main

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"

	"github.com/tandem-mpi/tandem/mpi"
)

// A checkpoint is this header and then the plate, row by row, as float64. All is
// big-endian, and nothing depends on the number of ranks. docs/files.md describes
// the format; every later release must still read version 1.
type header struct {
	Magic   [8]byte
	Version uint32
	Size    uint32 // points along each side
	Steps   uint64
	Sum     uint64 // see checksum
}

const (
	headerSize        = 32
	checkpointVersion = 1
)

var checkpointMagic = [8]byte([]byte("TANDHEAT"))

// checksum weighs each point's bits by its place. It is a sum modulo 2^64, so it
// is the same however the plate is divided.
func (s *solver) checksum() (uint64, error) {
	sum := []uint64{0}
	for row := range s.size[0] {
		for column, u := range s.u[(row+1)*s.shape[1]+1:][:s.size[1]] {
			place := (s.start[0]+row)*s.n + s.start[1] + column
			sum[0] += uint64(2*place+1) * math.Float64bits(u)
		}
	}
	err := mpi.Allreduce(s.grid, sum, sum, mpi.Sum)
	return sum[0] + uint64(s.steps), err
}

// viewTile lets this rank see only its own points of the file.
func (t *tile) viewTile(f *mpi.File) error {
	point := mpi.TypeOf[float64]()
	part, err := mpi.Subarray([]int{t.n, t.n}, t.size, t.start, mpi.RowMajor, point)
	if err != nil {
		return err
	}
	return f.SetView(headerSize, point, part, mpi.External32)
}

// save writes a new file and then renames it, so a crash leaves the last
// checkpoint whole.
func (s *solver) save(path string) error {
	partial := path + ".partial"
	f, err := mpi.OpenFile(s.grid, partial, mpi.FileWriteOnly|mpi.FileCreate, nil)
	if err != nil {
		return err
	}
	// Close returns once all ranks' bytes are on the disk.
	if err := cmp.Or(s.writeTo(f), f.Close()); err != nil {
		return err
	}
	if s.grid.Rank() == 0 {
		if err := replace(partial, path); err != nil {
			return err
		}
	}
	return s.grid.Barrier()
}

func (s *solver) writeTo(f *mpi.File) error {
	sum, err := s.checksum()
	if err != nil {
		return err
	}
	var head []byte
	if s.grid.Rank() == 0 {
		h := header{checkpointMagic, checkpointVersion, uint32(s.n), uint64(s.steps), sum}
		if head, err = binary.Append(nil, binary.BigEndian, h); err != nil {
			return err
		}
	}
	if err := cmp.Or(f.SetSize(0), mpi.WriteAll(f, head, 0), s.viewTile(f)); err != nil {
		return err
	}
	_, err = f.WriteAll(s.inside(), 0)
	return err
}

// replace renames a file, and makes the new name survive a loss of power.
func replace(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	dir, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	return cmp.Or(dir.Sync(), dir.Close())
}

// restore continues from a checkpoint, if there is one.
func (s *solver) restore(path string, log io.Writer) error {
	f, err := mpi.OpenFile(s.grid, path, mpi.FileReadOnly, nil)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if err := cmp.Or(s.readFrom(f), f.Close()); err != nil {
		return fmt.Errorf("cannot restart from %s: %w", path, err)
	}
	fmt.Fprintf(log, "restarted from %s after step %d\n", path, s.steps)
	return nil
}

func (s *solver) readFrom(f *mpi.File) error {
	head := make([]byte, headerSize)
	n, err := mpi.ReadAll(f, head, 0)
	if err != nil {
		return err
	}
	var h header
	switch _, err := binary.Decode(head[:n], binary.BigEndian, &h); {
	case err != nil || h.Magic != checkpointMagic:
		return errors.New("it is no checkpoint of this program; give --checkpoint another name")
	case h.Version != checkpointVersion:
		return fmt.Errorf("it has version %d, and this program reads version %d; use a newer release", h.Version, checkpointVersion)
	case int(h.Size) != s.n:
		return fmt.Errorf("its plate has another size; give --size %d", h.Size)
	}
	if err := s.viewTile(f); err != nil {
		return err
	}
	if _, err := f.ReadAll(s.inside(), 0); err != nil {
		return err
	}
	s.steps = int(h.Steps)
	sum, err := s.checksum()
	if err == nil && sum != h.Sum {
		err = errors.New("it is damaged or cut short; delete it to start again")
	}
	return err
}
