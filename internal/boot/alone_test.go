package boot

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

func setenv(t *testing.T, variables string) {
	for name, value := range pmiwire.Parse(variables) {
		t.Setenv(name, value)
	}
}

func connect(t *testing.T) (*Job, error) {
	t.Setenv(claimVariable, os.Getenv(claimVariable)) // Connect changes it.
	settings, err := param.Load(os.Environ(), nil)
	require.NoError(t, err)
	return Connect(settings)
}

// checkAloneOrRefused expects an error that names the remedy, or without one a world of one.
func checkAloneOrRefused(t *testing.T, variables, remedy string) {
	setenv(t, variables)
	if job, err := connect(t); remedy == "" {
		require.NoError(t, err)
		assert.Equal(t, 1, job.Size())
	} else {
		assert.ErrorContains(t, err, remedy)
	}
}

// A row's variables before "|" are those of a rank, which then starts the process.
func TestOneOfManyNeverRunsAlone(t *testing.T) {
	const step = "SLURM_JOB_ID=7 SLURM_STEP_ID=0 SLURM_STEP_NUM_TASKS=4 "
	for variables, remedy := range map[string]string{
		"": "",
		"SLURM_JOB_ID=7 SLURM_NTASKS=4 SLURM_PROCID=0":                        "", // a batch script
		"SLURM_STEP_NUM_TASKS=1 PMIX_RANK=0":                                  "",
		"OMPI_COMM_WORLD_SIZE=1 PMIX_RANK=0":                                  "",
		"PMI_RANK=0 PMI_SIZE=1":                                               "",
		step + "SLURM_PTY_PORT=1":                                             "",
		step + "TANDEM_SIZE=1":                                                "",
		step + "PMI_RANK=1 PMI_SIZE=4 OMPI_COMM_WORLD_SIZE=4 TANDEM_SIZE=4 |": "",

		step:                                     "srun --mpi=pmi2",
		step + "SLURM_PTY_PORT=1 SLURM_PROCID=2": "srun --mpi=pmi2",
		step + "| SLURM_STEP_ID=1":               "srun --mpi=pmi2",
		step + "PMI_RANK=0 PMI_SIZE=1 TANDEM_SIZE=1":    "srun --mpi=pmi2",
		"OMPI_COMM_WORLD_SIZE=4 SLURM_STEP_NUM_TASKS=1": "tandem run",
		"OMPI_COMM_WORLD_SIZE=4 | PMIX_NAMESPACE=new":   "tandem run",
		"PMIX_RANK=0":           "PMIx",
		"PMI_RANK=1":            "PMI_FD",
		"PMI_RANK=0 PMI_SIZE=4": "PMI_FD",
		"TANDEM_SIZE=4":         "where the other ranks are",
	} {
		t.Run(variables, func(t *testing.T) {
			if parent, child, found := strings.Cut(variables, "|"); found {
				setenv(t, parent+" "+claimVariable+"=")
				claim()
				variables = child
			}
			checkAloneOrRefused(t, variables, remedy)
		})
	}
}

func TestAWorldOfOneKeepsItsValues(t *testing.T) {
	job, err := connect(t)
	require.NoError(t, err)
	require.NoError(t, job.Put("key", []byte("value")))
	require.NoError(t, job.Barrier())
	value, err := job.Get("key")
	require.NoError(t, err)
	assert.Equal(t, "value", string(value))
}
