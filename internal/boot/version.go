package boot

// ProtocolVersion must be equal in two worlds that meet, as it is among the ranks of one.
func ProtocolVersion() int { return protocolVersion }
