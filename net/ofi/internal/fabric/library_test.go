package fabric

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNoMonitorReliesOnHooks(t *testing.T) {
	for wanted, want := range map[string]struct{ elsewhere, onOmniPath string }{
		"":            {"disabled", "userfaultfd"},
		"memhooks":    {"disabled", "userfaultfd"},
		"disabled":    {"disabled", "disabled"},
		"userfaultfd": {"userfaultfd", "userfaultfd"},
		"kdreg2":      {"kdreg2", "kdreg2"},
	} {
		assert.Equal(t, want.elsewhere, safeMonitor(wanted, false), wanted)
		assert.Equal(t, want.onOmniPath, safeMonitor(wanted, true), wanted)
	}
}
