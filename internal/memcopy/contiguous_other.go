package memcopy

func toPeer(dst, src []byte) { copy(dst, src) }

func fromPeer(dst, src []byte, _ int) { copy(dst, src) }
