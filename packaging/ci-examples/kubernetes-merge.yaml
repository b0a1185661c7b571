# Joins the reports of kubernetes-shards.yaml, and fails if one is missing or did not pass.
apiVersion: batch/v1
kind: Job
metadata:
  name: reprise-${RUN_ID}-merge
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - name: reprise
          image: ${IMAGE}
          env:
            - {name: RESULTS, value: "/results/${RUN_ID}"}
          command:
            - sh
            - -ec
            - |
              cd "$RESULTS"
              exec reprise suite --merge shards/*.json \
                --report report.json --junit junit.xml --markdown report.md --html report.html
          volumeMounts:
            - {name: results, mountPath: /results}
      volumes:
        - {name: results, persistentVolumeClaim: {claimName: reprise-results}}
