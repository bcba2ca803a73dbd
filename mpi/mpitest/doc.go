// Package mpitest runs tests of several ranks under plain "go test".
//
//	func TestSum(t *testing.T) {
//		mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
//			sum := []int{world.Rank()}
//			if err := mpi.Allreduce(world, sum, sum, mpi.Sum); err != nil || sum[0] != 6 {
//				t.Errorf("got %d, %v", sum[0], err)
//			}
//		})
//	}
//
// Each rank is a new process of the test binary. It runs the same test from its
// start, passes over any earlier call of [Run], runs the function, and exits.
// So the code before a Run must take the same path each time, and give its
// subtests the same names. The code after a test's last Run runs only once.
//
// A body that spawns mpi.Command{Args: os.Args[1:], Ranks: n} runs in those processes
// too, where mpi.Parent is not nil. Under [Nodes] they lie on their spawner's node,
// unless the command's Hosts are the numbers of others.
//
// These variables change every Run, so that one suite covers several set-ups:
//
//	MPITEST_WRAPPER  a command that runs each rank, such as "qemu-aarch64"
//	MPITEST_NODES    nodes to pretend, such as "0,0,1,1": see [Nodes]
//	MPITEST_TIMEOUT  the default of [Timeout], such as "10m"
//	MPITEST_LEFTOVERS  "allow" for [AllowLeftovers]
//
// TANDEM_ variables reach the ranks as well.
package mpitest
