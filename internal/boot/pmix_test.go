package boot

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// No row reaches a server, since the library is not there.
func TestARankOfPMIxNeverRunsAlone(t *testing.T) {
	const (
		server = "TANDEM_PMIX_LIBRARY=/no/libpmix.so PMIX_SERVER_URI4=unused PMIX_RANK=0 "
		slurm  = server + "PMIX_NAMESPACE=slurm.pmix.7.0 SLURM_JOB_ID=7 "
	)
	for variables, remedy := range map[string]string{
		server + "PMIX_NAMESPACE=job OMPI_COMM_WORLD_SIZE=1":            "",
		server + "PMIX_NAMESPACE=job TANDEM_SIZE=1":                     "",
		slurm + "SLURM_STEP_ID=0 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1": "",

		server + "PMIX_NAMESPACE=job":                                                              "set TANDEM_PMIX_LIBRARY",
		server + "PMIX_NAMESPACE=job PMI_FD=999":                                                   "set TANDEM_PMIX_LIBRARY",
		server + "PMIX_NAMESPACE=job OMPI_COMM_WORLD_SIZE=2":                                       "set TANDEM_PMIX_LIBRARY",
		server + "PMIX_NAMESPACE=job OMPI_COMM_WORLD_SIZE=1 TANDEM_INTERNAL_PMIX_VALUES=spawned=z": "set TANDEM_PMIX_LIBRARY",
		slurm + "SLURM_STEP_ID=0 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=2":                            "set TANDEM_PMIX_LIBRARY",
		// The variables are those of the shell in which srun was typed.
		slurm + "SLURM_STEP_ID=1 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=2": "srun --mpi=pmix",
		slurm + "SLURM_STEP_ID=0 SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2": "srun --mpi=pmix",
	} {
		t.Run(variables, func(t *testing.T) {
			checkAloneOrRefused(t, variables, remedy)
		})
	}
}

func TestAnEnvelopeEndsInTheRankThatSealsIt(t *testing.T) {
	for rank, want := range map[int]string{1: "1.0", 31: "31.0", 32: "32.0", 69: "69.5", 1023: "1023.31", 1100: "1100.76"} {
		assert.Equal(t, "tandem.secret."+want, envelopeOf(rank))
	}
}
