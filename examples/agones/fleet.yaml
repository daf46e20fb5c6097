# An Agones fleet of the image that the Dockerfile beside this file makes. docs/servers.md explains it.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: my-game
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: default
          portPolicy: Dynamic   # Agones picks the port that players use, and maps it to this one.
          containerPort: 7777
          protocol: UDP
      health:
        initialDelaySeconds: 30   # Long enough to load the first scene.
        periodSeconds: 5          # The server reports every 2 seconds.
        failureThreshold: 3
      template:
        spec:
          terminationGracePeriodSeconds: 600   # More than --drain, with time to spare for the last save.
          containers:
            - name: server
              image: my-game:1   # Put the name under which your cluster finds it.
              args:
                - --key-file=/secrets/key
                - --drain=570
                # For Prometheus. Only the cluster's own network reaches it, since it is not among the ports above.
                - --status-port=9090
                - --status-bind=0.0.0.0
              resources:
                requests: {cpu: 500m, memory: 256Mi}
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
              volumeMounts:
                - {name: key, mountPath: /secrets, readOnly: true}
          volumes:
            - name: key
              secret: {secretName: my-game-key}
