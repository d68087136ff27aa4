dex:
  enabled: false
