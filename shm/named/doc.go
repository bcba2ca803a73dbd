// Package named lets two unrelated processes open a queue or a piece of shared
// memory by name, and tells each when the other has gone.
//
// One calls [OpenSender] and the other [OpenReceiver], or both call [OpenSegment].
// Either may come first, and waits for the other. The package promises:
//
//   - Only processes of one user meet. Each user has names of their own, and both
//     ends ask the kernel who the other is. They must share a network namespace.
//   - Ends that disagree on the type or the size both get [ErrMismatch].
//   - Nothing outlives the processes, however they end. A name is an abstract Unix
//     socket and the memory a memfd, so there is no file, and no name can be stale.
//   - A value that was sent is received, even if its sender has died since.
//
// A name only brings two ends together. Once they have met it is free for the next
// two, so a process whose peer has died opens the name again to meet its successor,
// in fresh memory.
package named
