// Pods stands in for Kubernetes and for Kubeflow's MPI Operator:
//
//	pods MANIFEST IMPLEMENTATION ADDRESS...
//
// It deals a manifest's pods to the addresses, and writes into the working folder what
// they would be given: "dns" in the form of /etc/hosts, "hostfile" for an MPIJob, and for
// the Nth pod with a command a script "pod-N", which sets its name and runs that.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tandem-mpi/tandem/internal/launch/remote"
)

type object struct {
	Kind     string
	Metadata struct{ Name string }
	Spec     struct {
		ClusterIP string `yaml:"clusterIP"`
		Selector  map[string]string

		CompletionMode           string `yaml:"completionMode"`
		Completions, Parallelism int
		Template                 template

		Slots    int `yaml:"slotsPerWorker"`
		Replicas map[string]struct {
			Replicas int
			Template template
		} `yaml:"mpiReplicaSpecs"`
	}
}

type template struct {
	Spec struct {
		Subdomain  string
		Containers []struct {
			Command []string
			Env     []struct {
				Name, Value string
				From        struct {
					Field struct {
						Path string `yaml:"fieldPath"`
					} `yaml:"fieldRef"`
					Secret struct{ Name, Key string } `yaml:"secretKeyRef"`
				} `yaml:"valueFrom"`
			}
		}
	}
}

var (
	files      = map[string]string{"dns": "127.0.0.1 localhost\n"}
	pods, runs int
)

func main() {
	manifest, err := os.Open(os.Args[1])
	check(err)
	headless := map[string]string{} // the Job that each such Service selects
	for decoder := yaml.NewDecoder(manifest); ; {
		var o object
		if err := decoder.Decode(&o); errors.Is(err, io.EOF) {
			break
		} else {
			check(err)
		}
		switch {
		case o.Kind == "Service" && o.Spec.ClusterIP == "None":
			headless[o.Metadata.Name] = o.Spec.Selector["job-name"]
		case o.Kind == "Job" && o.Spec.CompletionMode == "Indexed":
			indexedJob(o, headless[o.Spec.Template.Spec.Subdomain] == o.Metadata.Name)
		case o.Kind == "MPIJob":
			mpiJob(o, os.Args[2])
		default:
			log.Fatalf("this %s gives no pod a name", o.Kind)
		}
	}
	for name, text := range files {
		check(os.WriteFile(name, []byte(text), 0o666))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func indexedJob(o object, served bool) {
	for index := range min(o.Spec.Completions, o.Spec.Parallelism) {
		host := fmt.Sprint(o.Metadata.Name, "-", index)
		if served {
			name(host, o.Spec.Template.Spec.Subdomain)
		}
		run(host, o.Spec.Template, strconv.Itoa(index), "JOB_COMPLETION_INDEX="+strconv.Itoa(index))
	}
}

// mpiJob follows version 0.8 of the operator. Its workers are the sshd at each address.
func mpiJob(o object, implementation string) {
	hostfile, err := filepath.Abs("hostfile")
	check(err)
	const retry = "=-o ConnectionAttempts=10"
	slots := strconv.Itoa(max(o.Spec.Slots, 1))
	env := map[string][]string{
		"OpenMPI": {"OMPI_MCA_orte_keep_fqdn_hostnames=true", "OMPI_MCA_orte_default_hostfile=" + hostfile,
			"OMPI_MCA_plm_rsh_args" + retry, "OMPI_MCA_orte_set_default_slots=" + slots},
		"Intel": {"I_MPI_HYDRA_HOST_FILE=" + hostfile, "I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS" + retry, "I_MPI_PERHOST=" + slots},
		"MPICH": {"HYDRA_HOST_FILE=" + hostfile, "HYDRA_LAUNCH_EXTRA_ARGS" + retry},
	}[implementation]
	separator := ":"
	if implementation == "OpenMPI" {
		separator = " slots="
	}
	name(o.Metadata.Name+"-launcher", o.Metadata.Name)
	run(o.Metadata.Name+"-launcher", o.Spec.Replicas["Launcher"].Template, "", append(env, "K_MPI_JOB_ROLE=launcher")...)
	for index := range o.Spec.Replicas["Worker"].Replicas {
		files["hostfile"] += name(fmt.Sprint(o.Metadata.Name, "-worker-", index), o.Metadata.Name) + separator + slots + "\n"
	}
}

// name gives the next address to a pod, under the names that its search path would find.
func name(host, service string) string {
	addresses, short := os.Args[3:], host+"."+service
	files["dns"] += fmt.Sprintf("%s %s.default.svc.cluster.local %[2]s.default.svc %[2]s\n", addresses[pods%len(addresses)], short)
	pods++
	return short + ".default.svc"
}

func run(host string, t template, index string, env ...string) {
	container := t.Spec.Containers[0]
	for _, v := range container.Env {
		switch {
		case v.From.Field.Path == "metadata.annotations['batch.kubernetes.io/job-completion-index']":
			v.Value = index
		case v.From.Secret.Name != "":
			secret, err := os.ReadFile("secret-" + v.From.Secret.Name + "-" + v.From.Secret.Key)
			check(err)
			v.Value = string(secret)
		}
		env = append(env, v.Name+"="+v.Value)
	}
	var words []string
	for _, word := range append(env, container.Command...) {
		words = append(words, remote.Quote(word))
	}
	files[fmt.Sprint("pod-", runs)] = fmt.Sprintf("hostname %s && mount --bind dns /etc/hosts && mount -t tmpfs tmpfs /dev/shm &&\n"+
		"exec env -i PATH=\"$PATH\" %s\n", host, strings.Join(words, " "))
	runs++
}
