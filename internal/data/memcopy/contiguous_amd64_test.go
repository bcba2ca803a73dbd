package memcopy

import "testing"

// Every amd64 CPU can run REP MOVSB, whether or not it would be chosen.
func TestCopiesAgreeWithCopyWhereStringsWin(t *testing.T) {
	defer func(was bool) { stringsWin = was }(stringsWin)
	stringsWin = true
	TestPeerCopiesAgreeWithCopy(t)
	TestCopyIsTheBuiltInCopy(t)
}
