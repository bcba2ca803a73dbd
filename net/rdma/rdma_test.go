package rdma

import (
	"testing"

	"github.com/tandem-mpi/tandem/internal/btl/btltest"
)

func TestConformance(t *testing.T) { btltest.Run(t, btltest.Config{Open: New}) }
