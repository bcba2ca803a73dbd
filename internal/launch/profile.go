package launch

import (
	"maps"

	"github.com/tandem-mpi/tandem/internal/launch/profile"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// claimRecording makes the launcher the one to write the job's profile and trace, if
// there are any. The ranks get absolute paths, since they may work in other folders.
func (job *Job) claimRecording(settings *param.Values) (profile.Files, error) {
	files, err := profile.FilesOf(settings)
	if files == (profile.Files{}) || err != nil {
		return files, err
	}
	variable, err := files.Claim()
	overrides := map[string]string{}
	maps.Copy(overrides, job.Settings)
	for name, path := range map[string]string{param.Profile.Name(): files.Profile, param.Trace.Name(): files.Trace} {
		if path != "" {
			overrides[name] = path
		}
	}
	job.Settings, job.Env = overrides, append([]string{variable}, job.Env...)
	return files, err
}

// concludeRecording is for when the ranks are gone.
func (h *head) concludeRecording() {
	if h.recording != (profile.Files{}) {
		h.writing.Store(true)
		defer h.writing.Store(false)
		h.say("%s", h.recording.Conclude())
	}
}
