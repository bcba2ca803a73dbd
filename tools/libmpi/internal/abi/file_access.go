package abi

import (
	"github.com/tandem-mpi/tandem/internal/fileio"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// A manner is a direction, whether all ranks take part, and whether the access outlasts its call.
type manner uint8

const (
	reads    manner = 0
	writes   manner = 1
	together manner = 2
	later    manner = 4
)

func (f *File) access(m manner, offset int, b Region) (a fileio.Access) {
	defer keep(&a.Err)
	a.Write, a.Collective, a.Offset = m&writes != 0, m&together != 0, offset
	a.Buffer = b.buffer()
	if r := f.types.Load().registered; r != nil {
		r.convert(&a, b, m&later != 0)
	}
	return a
}

// explicit keeps a program's bad offset from standing for a pointer.
func explicit(offset int) int { return max(offset, fileio.AtShared+1) }

func mpiFileRead(f *File, b Region) (p2p.Status, error) {
	return f.Do(f.access(reads, fileio.AtPointer, b))
}

func mpiFileIread(f *File, b Region) p2p.Request {
	return f.Start(f.access(reads|later, fileio.AtPointer, b))
}

func mpiFileReadAt(f *File, offset int, b Region) (p2p.Status, error) {
	return f.Do(f.access(reads, explicit(offset), b))
}

func mpiFileIreadAt(f *File, offset int, b Region) p2p.Request {
	return f.Start(f.access(reads|later, explicit(offset), b))
}

func mpiFileReadShared(f *File, b Region) (p2p.Status, error) {
	return f.Do(f.access(reads, fileio.AtShared, b))
}

func mpiFileIreadShared(f *File, b Region) p2p.Request {
	return f.Start(f.access(reads|later, fileio.AtShared, b))
}

func mpiFileReadAll(f *File, b Region) (p2p.Status, error) {
	return f.Do(f.access(reads|together, fileio.AtPointer, b))
}

func mpiFileIreadAll(f *File, b Region) p2p.Request {
	return f.Start(f.access(reads|together|later, fileio.AtPointer, b))
}

func mpiFileReadAllBegin(f *File, b Region) error {
	return f.Begin(f.access(reads|together|later, fileio.AtPointer, b))
}

func mpiFileReadAllEnd(f *File, _ Addr) (p2p.Status, error) { return f.End(false) }

func mpiFileReadAtAll(f *File, offset int, b Region) (p2p.Status, error) {
	return f.Do(f.access(reads|together, explicit(offset), b))
}

func mpiFileIreadAtAll(f *File, offset int, b Region) p2p.Request {
	return f.Start(f.access(reads|together|later, explicit(offset), b))
}

func mpiFileReadAtAllBegin(f *File, offset int, b Region) error {
	return f.Begin(f.access(reads|together|later, explicit(offset), b))
}

func mpiFileReadOrdered(f *File, b Region) (p2p.Status, error) {
	return f.Do(f.access(reads|together, fileio.AtShared, b))
}

func mpiFileReadOrderedBegin(f *File, b Region) error {
	return f.Begin(f.access(reads|together|later, fileio.AtShared, b))
}

func mpiFileWrite(f *File, b Region) (p2p.Status, error) {
	return f.Do(f.access(writes, fileio.AtPointer, b))
}

func mpiFileIwrite(f *File, b Region) p2p.Request {
	return f.Start(f.access(writes|later, fileio.AtPointer, b))
}

func mpiFileWriteAt(f *File, offset int, b Region) (p2p.Status, error) {
	return f.Do(f.access(writes, explicit(offset), b))
}

func mpiFileIwriteAt(f *File, offset int, b Region) p2p.Request {
	return f.Start(f.access(writes|later, explicit(offset), b))
}

func mpiFileWriteShared(f *File, b Region) (p2p.Status, error) {
	return f.Do(f.access(writes, fileio.AtShared, b))
}

func mpiFileIwriteShared(f *File, b Region) p2p.Request {
	return f.Start(f.access(writes|later, fileio.AtShared, b))
}

func mpiFileWriteAll(f *File, b Region) (p2p.Status, error) {
	return f.Do(f.access(writes|together, fileio.AtPointer, b))
}

func mpiFileIwriteAll(f *File, b Region) p2p.Request {
	return f.Start(f.access(writes|together|later, fileio.AtPointer, b))
}

func mpiFileWriteAllBegin(f *File, b Region) error {
	return f.Begin(f.access(writes|together|later, fileio.AtPointer, b))
}

func mpiFileWriteAllEnd(f *File, _ Addr) (p2p.Status, error) { return f.End(true) }

func mpiFileWriteAtAll(f *File, offset int, b Region) (p2p.Status, error) {
	return f.Do(f.access(writes|together, explicit(offset), b))
}

func mpiFileIwriteAtAll(f *File, offset int, b Region) p2p.Request {
	return f.Start(f.access(writes|together|later, explicit(offset), b))
}

func mpiFileWriteAtAllBegin(f *File, offset int, b Region) error {
	return f.Begin(f.access(writes|together|later, explicit(offset), b))
}

func mpiFileWriteOrdered(f *File, b Region) (p2p.Status, error) {
	return f.Do(f.access(writes|together, fileio.AtShared, b))
}

func mpiFileWriteOrderedBegin(f *File, b Region) error {
	return f.Begin(f.access(writes|together|later, fileio.AtShared, b))
}
