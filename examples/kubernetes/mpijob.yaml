# Three pods of two ranks, under Kubeflow's MPI Operator. The image is mpioperator/base,
# which has ssh and sshd, with tandem and the program added.
#   kubectl apply -f mpijob.yaml
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: solver}
spec:
  slotsPerWorker: 2
  launcherCreationPolicy: WaitForWorkersReady
  runPolicy: {cleanPodPolicy: Running}
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: launcher
              image: example.com/solver
              command: [tandem, run, solver] # fills the operator's hostfile
    Worker:
      replicas: 3
      template:
        spec:
          containers:
            - name: worker # with no command, it runs sshd
              image: example.com/solver
              resources: {requests: {cpu: "2"}}
              volumeMounts: [{name: shm, mountPath: /dev/shm}]
          volumes: [{name: shm, emptyDir: {medium: Memory}}] # in place of the default 64 MiB
