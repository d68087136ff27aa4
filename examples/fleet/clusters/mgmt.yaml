name: mgmt
group: mgmt
server: https://10.0.0.11:6443
environment: management
region: eu-west
upgradeWave: 0
hub: true
