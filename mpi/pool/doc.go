// Package pool runs functions in worker processes, for a program that need not be
// an MPI job. A task that crashes, leaks or hangs then takes a worker with it, and
// not the program.
//
// A worker is another process of the same executable. So the program registers its
// functions first, and then calls [Serve], which in a worker never returns:
//
//	var square = pool.Register("square", func(_ context.Context, x int) (int, error) { return x * x, nil })
//
//	func main() {
//		pool.Serve()
//		p, err := pool.Start(4)
//		...
//		defer p.Close()
//		y, err := square.Call(ctx, p, 7)
//	}
//
// The package promises:
//
//   - Arguments and results arrive whole, through shared memory, or the call fails
//     and names the field. The rules are those of mpi.SendValue.
//   - A worker that ends is replaced, and its task is tried again: see [Retries].
//     So a task may run more than once.
//   - A call ends with its context, and so does the context of its task.
//   - Workers, and the processes that they start, end with the program, however
//     that ends. No file is left behind, and an idle pool uses no CPU.
//
// Everything is safe from any goroutine.
package pool
