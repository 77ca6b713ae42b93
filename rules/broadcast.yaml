# yaml-language-server: $schema=rule-file.schema.json
name: payments
description: A copy of every payment for each team, and the failed ones for support as well
source: payments.events
strategy: broadcast

branches:
  - name: archive
    retention: forever
    when: true
  - name: analytics
    retention: 7d
    partitions: 12
    when: true
  - name: support
    when: status == "failed"

tests:
  - name: every event is copied
    event: {status: settled}
    expect: [archive, analytics]
  - name: a failed payment has a third copy
    event: {status: failed}
    expect: [archive, analytics, support]
  - name: what is not JSON is copied nowhere
    raw: status=failed
    expect: [errors]
