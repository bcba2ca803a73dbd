package pmiwire

// How a rank of Tandem's launcher finds its connection.
const (
	// Descriptor is where the rank inherits it. The next one is the lifeline, a
	// pipe in O_ASYNC mode. Both lie above the numbers that shell scripts redirect.
	Descriptor = 10

	// SpareVariable holds an address of package fdpass. There the launcher offers
	// the same connection under the rank's number, in case a wrapper has closed it.
	SpareVariable = "TANDEM_INTERNAL_PMI"
)
