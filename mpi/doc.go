// Package mpi is MPI for Go, in pure Go. Ranks are processes. With [Launch] a
// program starts its own; "tandem run", srun and mpiexec can start them too.
//
//	func main() {
//		err := mpi.Launch(0, func(world *mpi.Comm) error {
//			sum := []int{world.Rank()}
//			return mpi.Allreduce(world, sum, sum, mpi.Sum)
//		})
//		os.Exit(mpi.ExitStatus(err))
//	}
//
// # Two levels
//
// Generic functions such as [Send] take slices, and infer the type and the
// count. Methods of [Comm] take a [Buffer], which can have any layout. Elements
// hold no pointers; a type that does is refused by name.
//
// # Promises
//
//   - Every call is safe from any goroutine, and one that waits does not starve
//     the others. Two blocking collectives at once on one communicator are an error.
//   - Operations go on while the program computes.
//   - A bad argument is an error that [errors.Is] matches to its MPI class, such
//     as [ErrRank], and the job can go on. A refused send, receive or window
//     operation moves nothing. In a collective call the ranks that depend on it
//     fail too instead of waiting.
//   - Ranks that disagree in a collective call get [ErrNotSame], never wrong data.
//   - Buffers may come from anywhere, a goroutine's stack included: the compiler
//     moves them to the heap. Reuse them, and messages allocate nothing.
//   - Importing the package starts nothing, and only [Main], [Launch] and
//     [Comm.Abort] end the process.
package mpi
