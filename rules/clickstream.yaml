# yaml-language-server: $schema=rule-file.schema.json
name: clicks
description: Clicks by app, with a tenth of the web users on a new pipeline
source: clicks.raw

branches:
  - name: web_canary
    description: The same users every time. Raising the 10 adds users and moves none back.
    retention: 3d
    when: app_id == "web" and bucket(user_id, 100, "new-pipeline") < 10
  - name: web
    when: app_id == "web"
  - name: mobile
    when: app_id in ["ios", "android"]
  - name: partners
    when: app_id starts_with "partner-"

tests:
  - name: a user in the first ten buckets is on the canary
    event: {app_id: web, user_id: u-1023}
    expect: [web_canary]
  - name: other users are not
    event: {app_id: web, user_id: u-1001}
    expect: [web]
  - name: a visitor without an id is never on the canary
    event: {app_id: web}
    expect: [web]
  - name: the canary is for the web only
    event: {app_id: ios, user_id: u-1023}
    expect: [mobile]
  - name: partners are known by their prefix
    event: {app_id: partner-maps}
    expect: [partners]
