package comm

// Notices is the context of the messages that a process reads whatever its program is
// doing: see p2p.Engine.Serve.
const Notices = uint64(Audit)

// The tags of notices.
const (
	AuditNotice = iota
	AgreementNotice
	RevocationNotice
	HangNotice
)
