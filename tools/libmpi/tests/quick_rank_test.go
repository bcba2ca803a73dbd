package tests

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/tandem-mpi/tandem/mpi"
)

// goRank, as the test binary's first argument, makes it a rank beside those of testdata/quick.
const goRank = "quick-rank"

func init() {
	if len(os.Args) == 4 && os.Args[1] == goRank {
		seed, _ := strconv.Atoi(os.Args[2])
		rounds, _ := strconv.Atoi(os.Args[3])
		mpi.Main(func(world *mpi.Comm) error {
			for round := range rounds {
				if err := exchangeMessages(world, uint64(seed), round); err != nil {
					return err
				}
			}
			return errors.Join(sumUp(world, rounds), accessWindow(world, uint64(seed), rounds, false), accessWindow(world, uint64(seed), rounds/8, true))
		})
		os.Exit(0)
	}
}

func mix(a uint64, b int) uint64 {
	x := (a ^ uint64(b)*0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	return (x ^ x>>29) * 0x94d049bb133111eb >> 8
}

type scripted struct {
	tag  int
	data []byte
}

// script returns the messages of a round from one rank to another, as messages.h has them.
func script(seed uint64, round, from, to int) (messages []scripted) {
	lengths := []int{0, 1, 8, 8, 8, 8, 16, 37, 191, 192, 256, 639, 640, 1016, 1024}
	if mix(seed, round)%4 == 0 {
		lengths = append(lengths, 1025, 5000, 8192, 8193, 20000)
	}
	pair := mix(mix(seed, round), from*4+to)
	count := int(pair % 5)
	if from == to {
		count = 0
	} else if pair%32 == 0 {
		count = 80
	}
	for i := range count {
		x := mix(pair, i)
		data := make([]byte, lengths[x/3%uint64(len(lengths))])
		for j := range data {
			data[j] = byte(x>>20) + byte(j)
		}
		messages = append(messages, scripted{round*4 + int(x%3), data})
	}
	return messages
}

func exchangeMessages(world *mpi.Comm, seed uint64, round int) error {
	me, n := world.Rank(), world.Size()
	var sends []mpi.Request
	for to := range n {
		for _, m := range script(seed, round, me, to) {
			sends = append(sends, mpi.Isend(world, m.data, to, m.tag))
		}
	}
	for from := range n {
		for i, m := range script(seed, round, from, me) {
			got := make([]byte, len(m.data))
			if status, err := mpi.Recv(world, got, from, mpi.AnyTag); err != nil || status.Tag != m.tag || string(got) != string(m.data) {
				return errors.Join(fmt.Errorf("message %d of round %d from rank %d is wrong", i, round, from), err)
			}
		}
	}
	word, last := []float64{float64(round + me)}, (me+n-1)%n
	_, err := mpi.SendrecvReplace(world, word, (me+1)%n, round*4+3, last, round*4+3)
	if word[0] != float64(round+last) {
		return errors.Join(fmt.Errorf("the word of round %d is %v", round, word), err)
	}
	return errors.Join(err, mpi.WaitAll(sends...))
}

// sumUp does the rounds of sum_up in collectives.h.
func sumUp(world *mpi.Comm, rounds int) error {
	for round, n := 0, world.Size(); round < rounds; round++ {
		mine, all := []float64{float64(round + world.Rank())}, []float64{0}
		err := errors.Join(mpi.Allreduce(world, mine, all, mpi.Sum), mpi.Bcast(world, mine, round%n))
		if round%4 == 0 {
			err = errors.Join(err, world.Barrier())
		}
		if err != nil || all[0] != float64(n*round+n*(n-1)/2) || mine[0] != float64(round+round%n) {
			return errors.Join(fmt.Errorf("round %d gave %v and %v", round, all, mine), err)
		}
	}
	return nil
}

// accessWindow does the rounds of windows.h.
func accessWindow(world *mpi.Comm, seed uint64, rounds int, created bool) (err error) {
	const fence, pscw, exclusive, lockAll, words = 0, 1, 2, 3, 11
	keep := func(errs ...error) { err = errors.Join(err, errors.Join(errs...)) }
	var w *mpi.Window[int64]
	if created {
		w, err = mpi.CreateWindow(world, make([]int64, words))
	} else {
		w, err = mpi.AllocateWindow[int64](world, words)
	}
	others, failed := world.Group().Exclude(world.Rank())
	keep(failed, world.Barrier())
	for round, last := 0, fence; round < rounds && err == nil; round++ {
		epoch := int(mix(seed, round/8) % 4)
		if epoch != last {
			keep(world.Barrier())
		}
		switch last = epoch; epoch {
		case fence:
			keep(w.Fence(), w.Fence())
		case pscw:
			keep(w.Post(others), w.Start(others))
		case lockAll:
			keep(w.LockAll())
		}
		for to := range world.Size() {
			switch count := []int64{0}; {
			case to == world.Rank():
			case epoch == exclusive:
				keep(w.Lock(mpi.LockExclusive, to), w.Get(count, to, 2), w.Flush(to))
				keep(w.Put([]int64{count[0] + 1}, to, 2), w.Accumulate([]int64{1}, to, 0, mpi.Sum), w.Accumulate([]int64{1}, to, 1, mpi.Sum), w.Unlock(to))
			case round%64 == 0:
				keep(w.Accumulate([]int64{1, 1}, to, 0, mpi.Sum))
			default:
				keep(w.Accumulate([]int64{1}, to, 0, mpi.Sum), w.Accumulate([]int64{1}, to, 1, mpi.Sum))
			}
		}
		switch epoch {
		case fence:
			keep(w.Fence(mpi.NoSucceed))
		case pscw:
			keep(w.Complete(), w.Wait())
		case lockAll:
			keep(w.UnlockAll())
		}
	}
	if keep(world.Barrier()); err == nil && w.Local()[0] != int64(rounds*(world.Size()-1)) {
		return fmt.Errorf("the window holds %v after %d rounds", w.Local(), rounds)
	}
	return errors.Join(err, w.Free())
}
