//go:build !amd64

package memcopy

import "math"

const stringsWin = false

func move(dst, src []byte) int { return copy(dst, src) }

func toPeer(dst, src []byte, _ int) { copy(dst[:len(src)], src) }

func fromPeer(dst, src []byte, _ int) { copy(dst[:len(src)], src) }

func drain(dst, src []byte, _ int) { copy(dst[:len(src)], src) }

func mayBypass() bool { return false }

func bypass(dst, src []byte) { copy(dst[:len(src)], src) }

func spoil([]byte) {}

func maxStreamed() int { return math.MaxInt }
