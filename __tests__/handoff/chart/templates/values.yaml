apiVersion: v1
kind: ConfigMap
metadata:
  name: values
data:
  greeting: '{{ .Values.greeting }}'
