package mpi_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// A modelView is a view of uint32, with the place of each element worked out here.
type modelView struct {
	disp, extent int
	places       []int // in bytes, within one instance
	ascends      bool
	build        func() (*mpi.Datatype, error)
}

func (v modelView) address(offset int) int {
	return v.disp + offset/len(v.places)*v.extent + v.places[offset%len(v.places)]
}

func (v *modelView) addBlock(at, n int) {
	for i := range n {
		v.places = append(v.places, at+4*i)
	}
}

func randomModelView(r *rand.Rand) modelView {
	word := mpi.TypeOf[uint32]()
	v := modelView{disp: r.IntN(3) * r.IntN(9000), ascends: true}
	var inner func() (*mpi.Datatype, error)
	switch kind := r.IntN(6); kind {
	case 0:
		v.addBlock(0, 1)
		inner = func() (*mpi.Datatype, error) { return word, nil }
	case 1, 2: // short or long blocks
		count, length := 1+r.IntN(20), 1+r.IntN([]int{1: 6, 2: 1500}[kind])
		if kind == 2 {
			count = 1 + count/8
		}
		stride := 4*length + r.IntN(1+8*length)
		for i := range count {
			v.addBlock(i*stride, length)
		}
		inner = func() (*mpi.Datatype, error) { return mpi.HVector(count, length, stride, word) }
	case 3:
		shape := []int{2 + r.IntN(5), 2 + r.IntN(5), 2 + r.IntN(30)}
		start, size := make([]int, 3), make([]int, 3)
		for d, n := range shape {
			start[d] = r.IntN(n)
			size[d] = 1 + r.IntN(n-start[d])
		}
		for i := range size[0] * size[1] {
			v.addBlock(4*(((start[0]+i/size[1])*shape[1]+start[1]+i%size[1])*shape[2]+start[2]), size[2])
		}
		inner = func() (*mpi.Datatype, error) { return mpi.Subarray(shape, size, start, mpi.RowMajor, word) }
	default: // irregular, with empty blocks, and now and then out of order
		var lengths, displs []int
		for at := r.IntN(20); len(lengths) < 2 || r.IntN(12) > 0; {
			length := max(r.IntN(9), 1-len(lengths))
			lengths, displs = append(lengths, length), append(displs, at)
			at += 4*length + r.IntN(3)*r.IntN(30)
		}
		if v.ascends = r.IntN(8) > 0; !v.ascends {
			slices.Reverse(lengths)
			slices.Reverse(displs)
		}
		for i := range lengths {
			v.addBlock(displs[i], lengths[i])
		}
		inner = func() (*mpi.Datatype, error) { return mpi.HIndexed(lengths, displs, word) }
	}
	v.extent = slices.Max(v.places) + 4 - slices.Min(v.places) + r.IntN(2)*r.IntN(50)
	lb := r.IntN(9) - 4 // it must not matter
	v.build = func() (*mpi.Datatype, error) {
		t, err := inner()
		if err != nil {
			return nil, err
		}
		return mpi.Resized(t, lb, v.extent)
	}
	return v
}

// A modelAccess is one rank's share of a step. In memory its elements lie in
// blocks, each followed by one that must not be touched.
type modelAccess struct {
	view                  modelView
	offset, blocks, block int
}

func randomModelAccess(r *rand.Rand) modelAccess {
	a := modelAccess{view: randomModelView(r), offset: r.IntN(3) * r.IntN(700)}
	a.block = []int{1, 3, 300, 1 + r.IntN(4000)}[r.IntN(4)]
	a.blocks = r.IntN(4000/a.block + 1)
	return a
}

func (a modelAccess) slot(i int) int { return i + i/a.block }

// accessSomehow reads or writes through one of the calls.
func accessSomehow(f *mpi.File, how int, write bool, b mpi.Buffer, at int64) (mpi.Status, error) {
	side := 0
	if write {
		side = 1
	}
	switch how {
	case 0:
		return []func(mpi.Buffer, int64) (mpi.Status, error){f.Read, f.Write}[side](b, at)
	case 1:
		return []func(mpi.Buffer, int64) mpi.Request{f.Iread, f.Iwrite}[side](b, at).Wait()
	case 2:
		return []func(mpi.Buffer, int64) mpi.Request{f.IreadAll, f.IwriteAll}[side](b, at).Wait()
	case 3:
		if err := []func(mpi.Buffer, int64) error{f.ReadAllBegin, f.WriteAllBegin}[side](b, at); err != nil {
			return mpi.Status{}, err
		}
		return []func() (mpi.Status, error){f.ReadAllEnd, f.WriteAllEnd}[side]()
	}
	return []func(mpi.Buffer, int64) (mpi.Status, error){f.ReadAll, f.WriteAll}[side](b, at)
}

// Every rank draws all ranks' accesses from one seed, and keeps the whole model.
// The byte written depends on its address and the step, so overlaps are harmless.
func TestFileAgreesWithAByteSlice(t *testing.T) {
	for seed, nodes := range [][]int{{0}, {0, 0, 0}, {0, 1, 0, 1}} {
		t.Run(fmt.Sprint(nodes), func(t *testing.T) {
			mpitest.Run(t, len(nodes), func(t *testing.T, world *mpi.Comm) {
				name := filepath.Join(mpitest.Dir(t), "model")
				f := openFile(t, world, name, mpi.FileReadWrite|mpi.FileCreate|mpi.FileDeleteOnClose)
				r := rand.New(rand.NewPCG(uint64(seed), 7))
				var model []byte
				for step := range sized(150, 40) {
					model = modelStep(t, world, f, r, step, model)
					require.NoError(t, world.Barrier())
					got, err := os.ReadFile(name)
					require.NoError(t, err)
					require.True(t, bytes.Equal(model, got), "step %d", step)
					require.NoError(t, world.Barrier())
				}
				require.NoError(t, f.Close())
			}, mpitest.Nodes(nodes...))
		})
	}
}

func modelStep(t *testing.T, world *mpi.Comm, f *mpi.File, r *rand.Rand, step int, model []byte) []byte {
	if r.IntN(4) == 0 {
		model = model[:r.IntN(min(len(model), 30_000)+1)]
		require.NoError(t, f.SetSize(int64(len(model))))
	}
	if r.IntN(8) == 0 {
		require.NoError(t, f.SetHints(map[string]string{
			"cb_buffer_size":       strconv.Itoa(4096 << r.IntN(4)),
			"cb_nodes":             strconv.Itoa(1 + r.IntN(4)),
			"collective_buffering": []string{"true", "true", "automatic", "false"}[r.IntN(4)],
		}))
	}
	require.NoError(t, f.SetAtomic(r.IntN(10) == 0))
	rep, order := mpi.Native, binary.ByteOrder(binary.NativeEndian)
	if r.IntN(3) == 0 {
		rep, order = mpi.External32, binary.BigEndian
	}
	write, how, byPointer := r.IntN(2) == 0, r.IntN(6), r.IntN(2) == 0

	var mine modelAccess
	for rank := range world.Size() {
		a := randomModelAccess(r)
		if rank == world.Rank() {
			mine = a
		}
		for i := 0; write && i < a.blocks*a.block; i++ {
			at := a.view.address(a.offset + i)
			model = append(model, make([]byte, max(at+4-len(model), 0))...)
			for j := at; j < at+4; j++ {
				model[j] = byte(1 + (j+31*step)%251)
			}
		}
	}

	filetype, err := mine.view.build()
	require.NoError(t, err)
	require.NoError(t, f.SetView(int64(mine.view.disp), mpi.TypeOf[uint32](), filetype, rep))
	n, whole := mine.blocks*mine.block, 0
	const untouched = 0xdeadbeef
	want := slices.Repeat([]uint32{untouched}, mine.slot(n)+1)
	for ; whole < n && mine.view.address(mine.offset+whole)+4 <= len(model); whole++ {
		want[mine.slot(whole)] = order.Uint32(model[mine.view.address(mine.offset+whole):])
	}
	mem := slices.Repeat([]uint32{untouched}, len(want))
	if write {
		copy(mem, want)
	}
	layout, err := mpi.Vector(mine.blocks, mine.block, mine.block+1, mpi.TypeOf[uint32]())
	require.NoError(t, err)

	at := int64(mine.offset)
	require.EqualValues(t, mine.view.address(mine.offset), valueOf(f.ByteOffset(at)).in(t))
	if !write && mine.view.ascends {
		end := int(valueOf(f.Seek(0, io.SeekEnd)).in(t))
		require.True(t, mine.view.address(end) >= len(model) && (end == 0 || mine.view.address(end-1) < len(model)), "step %d", step)
	}
	if byPointer {
		valueOf(f.Seek(at, io.SeekStart)).in(t)
		at = mpi.AtPointer
	}
	status, err := accessSomehow(f, how, write, mpi.View(mem, 1, layout), at)
	require.NoError(t, err, "step %d", step)
	if byPointer {
		require.EqualValues(t, mine.offset+n, valueOf(f.Position()).in(t))
	}
	moved := 4 * whole
	if whole < n && rep == mpi.Native { // the file may end within an element
		moved += max(len(model)-mine.view.address(mine.offset+whole), 0)
		want[mine.slot(whole)] = mem[mine.slot(whole)]
	}
	require.Equal(t, moved, mpi.Count[byte](status), "step %d", step)
	require.True(t, slices.Equal(want, mem), "step %d", step)
	return model
}
