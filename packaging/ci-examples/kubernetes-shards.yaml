# Verifies a fleet's recordings in eight pods; kubernetes-merge.yaml then gives the verdict.
# IMAGE has `reprise` on its PATH and the code under test in its working folder. RUN_ID is new for
# each run, so that an old report cannot stand in for a lost shard. Needs Kubernetes 1.33.
apiVersion: batch/v1
kind: Job
metadata:
  name: reprise-${RUN_ID}
spec:
  completionMode: Indexed
  completions: 8 # The same as SHARDS below.
  parallelism: 8
  backoffLimitPerIndex: 2
  # A pod that was killed runs again. One that Reprise ended does not, or a flaky node could pass.
  podFailurePolicy:
    rules:
      - action: FailIndex
        onExitCodes: {containerName: reprise, operator: In, values: [1, 2, 3, 4, 5, 6, 7]}
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - name: reprise
          image: ${IMAGE}
          env:
            - {name: SHARDS, value: "8"}
            - {name: RECORDINGS, value: /recordings}
            - {name: RESULTS, value: "/results/${RUN_ID}"}
            - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
          command:
            - sh
            - -ec
            - |
              shard=$((JOB_COMPLETION_INDEX + 1))
              mkdir -p "$RESULTS/shards"
              # Each attempt has a folder of its own. A retry keeps its hostname, but not its pod's name.
              exec reprise suite "$RECORDINGS" --shard "$shard/$SHARDS" --jobs 2 \
                --report "$RESULTS/shards/$shard.json" --record-out "$RESULTS/replayed/$POD_NAME"
          resources:
            requests: {cpu: "2", memory: 4Gi}
          volumeMounts:
            - {name: recordings, mountPath: /recordings, readOnly: true}
            - {name: results, mountPath: /results}
      volumes:
        - {name: recordings, persistentVolumeClaim: {claimName: recordings}}
        - {name: results, persistentVolumeClaim: {claimName: reprise-results}} # ReadWriteMany
