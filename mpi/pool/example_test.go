package pool_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/mpi/pool"
)

var shout = pool.Register("shout", func(_ context.Context, text string) (string, error) {
	return strings.ToUpper(text), nil
})

func Example() {
	pool.Serve() // first in main
	p, err := pool.Start(2)
	if err != nil {
		log.Fatal(err)
	}
	defer p.Close()

	ctx := context.Background()
	fmt.Println(shout.Call(ctx, p, "one"))
	for loud, err := range shout.Map(ctx, p, slices.Values([]string{"two", "three"})) {
		fmt.Println(loud, err)
	}
	// Output:
	// ONE <nil>
	// TWO <nil>
	// THREE <nil>
}
