package mpi_test

import (
	"fmt"

	"github.com/tandem-mpi/tandem/mpi"
)

// Four goroutines each fill a quarter of a message, which leaves as soon as it is full.
func ExamplePsendInit() {
	mpi.Main(func(world *mpi.Comm) error {
		buf := make([]float64, 4000)
		switch world.Rank() {
		case 0:
			send, err := mpi.PsendInit(world, buf, 4, 1, 0)
			if err != nil {
				return err
			}
			request := send.Start()
			for quarter := range 4 {
				go func() {
					for i := range 1000 {
						buf[1000*quarter+i] = float64(quarter)
					}
					_ = send.Pready(quarter) // fails only for a wrong or repeated number
				}()
			}
			_, err = request.Wait()
			return err
		case 1:
			recv, err := mpi.PrecvInit(world, buf, 1, 0, 0)
			if err != nil {
				return err
			}
			_, err = recv.Start().Wait()
			fmt.Println(buf[3999])
			return err
		}
		return nil
	})
}
