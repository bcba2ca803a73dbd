package pool

import (
	"fmt"
	"strings"
	"time"
)

// An Option changes a default of [Start].
type Option func(*config) error

type config struct {
	retries      int
	lookahead    int
	grace        time.Duration
	startTimeout time.Duration
	env          []string
}

func atLeast[T int | time.Duration](option string, value, least T) error {
	if value < least {
		return fmt.Errorf("pool: %s is %v; give at least %v", option, value, least)
	}
	return nil
}

// Retries says how often a task is tried again after its worker has died under it,
// before the call fails with [ErrCrashed]. The default is 2. Use 0 for tasks that must
// not run twice. A task that returns an error is never tried again.
func Retries(n int) Option {
	return func(c *config) error { c.retries = n; return atLeast("Retries", n, 0) }
}

// Grace is how long a task may go on after its context has ended. Then its worker is
// killed and replaced. The default is one second.
func Grace(d time.Duration) Option {
	return func(c *config) error { c.grace = d; return atLeast("Grace", d, 0) }
}

// Lookahead is how many inputs [Func.Map] may have taken whose results it has yet to
// yield. The default is twice the workers. More keeps them busy behind a slow task.
func Lookahead(n int) Option {
	return func(c *config) error { c.lookahead = n; return atLeast("Lookahead", n, 1) }
}

// StartTimeout is how long a worker may take to reach [Serve]. The default is one minute.
func StartTimeout(d time.Duration) Option {
	return func(c *config) error { c.startTimeout = d; return atLeast("StartTimeout", d, time.Millisecond) }
}

// Env sets a variable for the workers, which otherwise have the environment that the
// program had at [Start].
func Env(name, value string) Option {
	return func(c *config) error {
		if name == "" || strings.Contains(name, "=") {
			return fmt.Errorf(`pool: %q is no name for a variable; give one without "="`, name)
		}
		c.env = append(c.env, name+"="+value)
		return nil
	}
}
