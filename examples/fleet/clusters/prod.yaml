name: prod
group: prod
server: https://prod.k8s.example:6443
virtualIp: 10.0.0.20
environment: production
region: eu-west
upgradeWave: 2
