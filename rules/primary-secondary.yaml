# yaml-language-server: $schema=rule-file.schema.json
name: tickets
description: One condition splits a stream in two
source: tickets.all

branches:
  - name: primary
    description: Answered within the hour
    when: priority in ["high", "urgent"] or customer.plan == "enterprise"

# All that the condition leaves, so that no event is in both topics or in neither.
unmatched: {topic: tickets.secondary}

tests:
  - name: an urgent ticket is primary
    event: {priority: urgent, customer: {plan: free}}
    expect: [primary]
  - name: so is any ticket of an enterprise customer
    event: {priority: low, customer: {plan: enterprise}}
    expect: [primary]
  - name: a ticket that has neither field is secondary
    event: {subject: Hello}
    expect: [unmatched]
