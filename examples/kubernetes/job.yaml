# Four ranks, one in each pod, with no launcher. The image needs only the program.
#   kubectl create secret generic solver --from-literal=secret="$(openssl rand -hex 32)"
#   kubectl apply -f job.yaml
apiVersion: v1
kind: Service
metadata: {name: solver}
spec:
  clusterIP: None # gives each pod the name HOST.solver
  selector: {job-name: solver}
  publishNotReadyAddresses: true
---
apiVersion: batch/v1
kind: Job
metadata: {name: solver}
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimit: 0 # a new pod cannot join a job that has started
  template:
    spec:
      subdomain: solver
      restartPolicy: Never
      containers:
        - name: rank
          image: example.com/solver
          command: [solver]
          env:
            - {name: TANDEM_COORDINATOR, value: "solver-0.solver:7000"}
            - {name: TANDEM_SIZE, value: "4"}
            - {name: TANDEM_CONNECT_TIMEOUT, value: 10m} # pods may wait for a node or an image
            - name: TANDEM_RANK
              valueFrom: {fieldRef: {fieldPath: "metadata.annotations['batch.kubernetes.io/job-completion-index']"}}
            - name: TANDEM_SECRET
              valueFrom: {secretKeyRef: {name: solver, key: secret}}
          volumeMounts: [{name: shm, mountPath: /dev/shm}]
      volumes: [{name: shm, emptyDir: {medium: Memory}}] # in place of the default 64 MiB
