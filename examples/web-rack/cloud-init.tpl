## template: jinja
#cloud-config
fqdn: <% fqdn %>
write_files:
  - path: /etc/rack-unit
    content: <% rack_unit %>
runcmd:
  - echo "<% hostname %> runs {{ v1.distro_release }} from ${PWD}" > /etc/motd
