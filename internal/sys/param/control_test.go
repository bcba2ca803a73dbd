package param

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestControlsKeepTheirNumbers(t *testing.T) {
	forms := map[string]Form{}
	for _, c := range Controls() {
		forms[c.Name] = c.Form
		numbers := []int{c.Number(nil)}
		for i := range c.Choices {
			numbers = append(numbers, i)
		}
		if c.Form == Choice {
			require.Error(t, c.Check(c.TextOf(len(c.Choices))), c.Name)
		}
		for _, n := range numbers {
			if c.Form != Text && c.Text(nil) != "" {
				v, err := Load(nil, map[string]string{c.Name: c.TextOf(n)})
				require.NoError(t, err)
				require.Equal(t, n, c.Number(v), c.Name)
			}
		}
	}
	require.Subset(t, forms, map[string]Form{"check": Choice, "cma": Choice, "rank": Integer, "unexpected_budget": Bytes, "btl": Text})
	require.NotContains(t, forms, "secret")
}
