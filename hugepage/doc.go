// Package hugepage finds the huge pages of a Linux machine, and tells which of
// them a piece of memory really got. It changes no system setting.
//
// There are two kinds. Hugetlb pages come from [Pools] that the administrator
// fills, through a hugetlbfs file (see [Mounts]) or a memfd; once mapped they
// are certain. Transparent huge pages need no set-up, but the kernel gives them
// only if it can find contiguous memory (see [Collapse]).
//
// Package shm backs its segments with either, as a [Mode] says.
package hugepage
