# yaml-language-server: $schema=rule-file.schema.json
name: security
description: Sign-in logs by where they come from
source: [logs.vpn, logs.sso]
provenance: true

branches:
  - name: blocked
    description: Ranges that should never be seen
    retention: 90d
    when: source.ip within ["198.51.100.0/24", "2001:db8:bad::/48"]
  - name: internal
    when: source.ip within ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fd00::/8"]
  - name: external
    description: Every other address
    when: source.ip within ["0.0.0.0/0", "::/0"]

unmatched: {topic: security.no_address}

tests:
  - name: a blocked range, in IPv6
    event: {source: {ip: "2001:db8:bad::17"}}
    expect: [blocked]
  - name: an IPv4 address in IPv6 dress is still IPv4
    event: {source: {ip: "::ffff:10.1.2.3"}}
    expect: [internal]
  - name: the first address past a private range is outside
    event: {source: {ip: 172.32.0.0}}
    topic: logs.sso
    expect: [external]
  - name: a host name is never looked up
    event: {source: {ip: localhost}}
    expect: [unmatched]
