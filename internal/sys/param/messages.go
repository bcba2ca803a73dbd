package param

import "math"

var (
	// Cma is "auto", "always" or "off".
	Cma = newEnum("cma", "auto", []string{"auto", "always", "off"},
		"When large messages on a node use cross-memory attach: where it is faster or the sender is busy elsewhere, whenever it works, or never.").
		mcaWith(func(mechanism string) string {
			if mechanism == "none" || mechanism == "emulated" || mechanism == "^cma" {
				return "off"
			}
			return "auto"
		}, "smsc", "btl_sm_single_copy_mechanism", "btl_vader_single_copy_mechanism")

	// UnexpectedBudget bounds the messages that wait for their receives.
	UnexpectedBudget = newSize("unexpected_budget", "64M", 0, math.MaxInt,
		"The memory that a rank spends on messages that arrive before their receives. Past it, senders wait for the receive.")
)
