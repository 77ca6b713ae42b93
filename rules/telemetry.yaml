# yaml-language-server: $schema=rule-file.schema.json
name: fleet
description: Readings that break the limits which each vehicle reports for itself
source: fleet.readings
strategy: broadcast

branches:
  - name: speeding
    description: More than a tenth over the limit
    when: speed > limits.speed * 1.1
  - name: cargo_temperature
    when: cargo.temperature < cargo.min or cargo.temperature > cargo.max
  - name: low_tyres
    when: any(tyres, .pressure < limits.min_pressure)
  - name: late
    description: Received more than five minutes after it was measured
    when: time(received_at) - time(measured_at) > 5 * 60 * 1000

unmatched: {topic: fleet.normal}

tests:
  - name: exactly a tenth over is tolerated
    event: {speed: 88, limits: {speed: 80}}
    expect: [unmatched]
  - name: one reading can break two limits
    event: {speed: 88.1, limits: {speed: 80}, cargo: {temperature: 9, min: 2, max: 8}}
    expect: [speeding, cargo_temperature]
  - name: no limit, no alarm
    event: {speed: 200}
    expect: [unmatched]
  - name: one soft tyre is enough
    event: {tyres: [{pressure: 8.5}, {pressure: 6.1}], limits: {min_pressure: 7}}
    expect: [low_tyres]
  - name: times in different zones compare
    event: {measured_at: "2026-03-02T10:00:00+01:00", received_at: "2026-03-02T09:06:00Z"}
    expect: [late]
