# yaml-language-server: $schema=rule-file.schema.json
name: cdc
description: Debezium change events by table, with deletes that arrive
source: inventory.changes

# A tombstone has a key and no value, so no condition could tell its table.
# `follow` sends it wherever an earlier event with its key could have gone.
tombstones: follow

# These paths fit value.converter.schemas.enable=false. With schemas, put `payload.` before each.
branches:
  - name: customers
    when: source.table == "customers"
  - name: orders_eu
    description: A delete has its row in `before`; other changes have it in `after`
    when: >-
      source.table == "orders"
      and (after.region == "eu" or op == "d" and before.region == "eu")
  - name: orders_other
    when: source.table == "orders"

tests:
  - name: an insert goes by its new row
    event: {op: c, source: {table: orders}, before: null, after: {id: 9007199254740993, region: eu}}
    expect: [orders_eu]
  - name: a delete goes by its old row
    event: {op: d, source: {table: orders}, before: {id: 9007199254740993, region: eu}, after: null}
    expect: [orders_eu]
  - name: other regions have their own topic
    event: {op: u, source: {table: orders}, before: {id: 7, region: us}, after: {id: 7, region: us}}
    expect: [orders_other]
  - name: a tombstone reaches every topic that may hold its key
    key: {id: 9007199254740993}
    event: null
    expect: [customers, orders_eu, orders_other, unmatched]
