package failuretest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/tandem-mpi/tandem/mpi"
)

// A task is one try at one step of a job. All ranks have the same random numbers.
type task struct {
	*mpi.Comm
	*rand.Rand
	salt int // differs between all tries
	dir  string
}

// Each chore keeps some part of the library busy. It checks the data of every call
// that succeeds, and returns the first error.
var chores = []func(task) error{task.ring, task.funnel, task.collectives, task.locks, task.epochs, task.files, task.constructors}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (k task) value(rank, round, i int) int { return k.salt<<32 + rank<<28 + round<<18 + i }

func (k task) fill(buf []int, rank, round int) []int {
	for i := range buf {
		buf[i] = k.value(rank, round, i)
	}
	return buf
}

// check passes on a call's error, or else holds its data against want.
func check(err error, got []int, want func(i int) int) error {
	for i := 0; err == nil && i < len(got); i++ {
		if got[i] != want(i) {
			return fmt.Errorf("a call succeeded with %#x in place of %#x, at %d of %d", got[i], want(i), i, len(got))
		}
	}
	return err
}

func (k task) from(rank, round int) func(int) int {
	return func(i int) int { return k.value(rank, round, i) }
}

func (k task) sum(round int) func(int) int {
	return func(i int) (sum int) {
		for rank := range k.Size() {
			sum += k.value(rank, round, i)
		}
		return sum
	}
}

func (k task) neighbours() (before, after int) {
	return (k.Rank() + k.Size() - 1) % k.Size(), (k.Rank() + 1) % k.Size()
}

func (k task) ring() (err error) {
	n, send := pick(k.Rand, 1, 30, 120, 1500, 12000, 60000), pick(k.Rand, mpi.Isend[int], mpi.Issend[int])
	out, in := make([]int, n), make([]int, n)
	if k.IntN(3) == 0 {
		if out, err = mpi.AllocMem[int](n); err != nil {
			return err
		}
		defer func() { err = cmp.Or(mpi.FreeMem(out), err) }()
	}
	before, after := k.neighbours()
	for round := 0; round < 4+60000/(n+300) && err == nil; round++ {
		received, sent := mpi.Irecv(k.Comm, in, before, 0), send(k.Comm, k.fill(out, k.Rank(), round), after, 0)
		err = cmp.Or(check(errOf(received.Wait()), in, k.from(before, round)), errOf(sent.Wait()))
	}
	return err
}

// funnel has all ranks write to one queue.
func (k task) funnel() (err error) {
	const rounds = 300
	buf, root, got := make([]int, pick(k.Rand, 1, 20, 100)), k.IntN(k.Size()), make([]int, k.Size())
	for round := 0; round < rounds && k.Rank() != root && err == nil; round++ {
		err = mpi.Send(k.Comm, k.fill(buf, k.Rank(), round), root, 1)
	}
	for i := 0; i < rounds*(k.Size()-1) && k.Rank() == root && err == nil; i++ {
		var status mpi.Status
		if status, err = mpi.Recv(k.Comm, buf, mpi.AnySource, 1); err == nil {
			err = check(nil, buf, k.from(status.Source, got[status.Source]))
			got[status.Source]++
		}
	}
	return err
}

func (k task) collectives() error {
	n, me := pick(k.Rand, 1, 1, 100, 4000, 20000), k.Rank()
	out, in, all := make([]int, n), make([]int, n), make([]int, n*k.Size())
	persistent, err := mpi.AllreduceInit(k.Comm, out, in, mpi.Sum)
	for round := 0; round < 4+40000/(n+500) && err == nil; round++ {
		k.fill(out, me, round)
		switch root := k.IntN(k.Size()); k.IntN(6) {
		case 0:
			err = check(mpi.Allreduce(k.Comm, out, in, mpi.Sum), in, k.sum(round))
		case 1:
			err = check(errOf(mpi.Iallreduce(k.Comm, out, in, mpi.Sum).Wait()), in, k.sum(round))
		case 2:
			err = check(errOf(persistent.Start().Wait()), in, k.sum(round))
		case 3:
			err = check(mpi.Bcast(k.Comm, out, root), out, k.from(root, round))
		case 4:
			if err = mpi.Reduce(k.Comm, out, in, mpi.Sum, root); me == root {
				err = check(err, in, k.sum(round))
			}
		default:
			err = check(mpi.Allgather(k.Comm, out, all), all, func(i int) int { return k.value(i/n, round, i%n) })
		}
	}
	return err
}

// window runs use on a new window of zeros. It revokes before it frees, so that no
// rank is left waiting in use.
func (k task) window(n int, use func(*mpi.Window[int]) error) (err error) {
	var w *mpi.Window[int]
	if k.IntN(2) == 0 {
		w, err = mpi.AllocateWindow[int](k.Comm, n)
	} else {
		w, err = mpi.CreateWindow(k.Comm, make([]int, n))
	}
	if err != nil {
		return err
	}
	if err = use(w); err != nil {
		err = cmp.Or(k.Revoke(), err)
	}
	return cmp.Or(w.Free(), err)
}

// locks changes the first half of each rank's part under a lock, and the second by atomics.
func (k task) locks() error {
	const rounds, half = 8, 600
	ones, seen := slices.Repeat([]int{1}, half), make([]int, half)
	return k.window(2*half, func(w *mpi.Window[int]) (err error) {
		for i := 0; i < rounds*k.Size() && err == nil; i++ {
			target := i % k.Size()
			if err = w.Lock(mpi.LockExclusive, target); err != nil {
				return err
			}
			if err = check(cmp.Or(w.Get(seen, target, 0), w.Flush(target)), seen, func(int) int { return seen[0] }); err != nil {
				return err
			}
			next := slices.Repeat([]int{seen[0] + 1}, half)
			if err = cmp.Or(w.Put(next[:1], target, 0), w.Flush(target), w.Put(next[1:], target, 1), w.Unlock(target)); err == nil {
				err = w.LockAll()
			}
			if err == nil {
				err = cmp.Or(w.Accumulate(ones[1:], target, half+1, mpi.Sum), errOf(w.FetchAndOp(1, target, half, mpi.Sum)), w.UnlockAll())
			}
		}
		if err != nil {
			return err
		}
		return check(cmp.Or(k.Barrier(), w.Sync()), w.Local(), func(int) int { return rounds * k.Size() })
	})
}

func (k task) epochs() error {
	out := make([]int, pick(k.Rand, 1, 500, 8000))
	before, after := k.neighbours()
	origin, err1 := k.Group().Include(before)
	target, err2 := k.Group().Include(after)
	return cmp.Or(err1, err2, k.window(len(out), func(w *mpi.Window[int]) (err error) {
		for round := 0; round < 20 && err == nil; round++ {
			put := func() error { return w.Put(k.fill(out, k.Rank(), round), after, 0) }
			if round%2 == 0 {
				err = inTurn(func() error { return w.Fence() }, put, func() error { return w.Fence(mpi.NoSucceed) })
			} else {
				err = inTurn(func() error { return w.Post(origin) }, func() error { return w.Start(target) }, put, w.Complete, w.Wait)
			}
			err = check(err, w.Local(), k.from(before, round))
		}
		return err
	}))
}

// inTurn stops at the first error.
func inTurn(calls ...func() error) (err error) {
	for i := 0; i < len(calls) && err == nil; i++ {
		err = calls[i]()
	}
	return err
}

func (k task) files() error {
	const n = 2000
	f, err := mpi.OpenFile(k.Comm, filepath.Join(k.dir, fmt.Sprint(k.salt)), mpi.FileReadWrite|mpi.FileCreate|mpi.FileDeleteOnClose, nil)
	if err != nil {
		return err
	}
	buf, element := make([]int, n), mpi.TypeOf[int]()
	column, err := mpi.Subarray([]int{n, k.Size()}, []int{n, 1}, []int{0, k.Rank()}, mpi.RowMajor, element)
	if err == nil {
		err = f.SetView(0, element, column, mpi.Native)
	}
	for round := 0; round < 3 && err == nil; round++ {
		if err = mpi.WriteAll(f, k.fill(buf, k.Rank(), round), 0); err == nil {
			clear(buf)
			err = check(errOf(mpi.ReadAll(f, buf, 0)), buf, k.from(k.Rank(), round))
		}
	}
	if err == nil {
		err = inTurn(func() error { return f.SetView(0, element, element, mpi.Native) }, func() error { return f.SetAtomic(true) })
	}
	for round := 0; round < 10 && err == nil; round++ {
		err = inTurn(
			func() error { return mpi.Write(f, k.fill(buf, k.Rank(), round), 0) },
			func() error { return check(errOf(mpi.Read(f, buf, 0)), buf, func(i int) int { return buf[0] + i }) },
			func() error { return errOf(f.SharedPosition()) })
	}
	if err != nil {
		err = cmp.Or(k.Revoke(), err)
	}
	return cmp.Or(err, f.Close())
}

// constructors gives the new communicators no work, since a death may leave some ranks without them.
func (k task) constructors() error {
	for range 10 {
		d, err := k.Dup()
		if err != nil {
			return err
		}
		half, err := k.Split(k.Rank()%2, 0)
		if err != nil {
			return cmp.Or(d.Free(), err)
		}
		if err := check(cmp.Or(d.Free(), half.Free()), []int{half.Rank()}, func(int) int { return k.Rank() / 2 }); err != nil {
			return err
		}
	}
	return nil
}
