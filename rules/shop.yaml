# yaml-language-server: $schema=rule-file.schema.json
name: shop
description: Shop events by purpose
source: shop.events
strategy: first-match

branches:
  - name: big_orders
    description: Reviewed by the fraud team
    retention: 7d
    when: event == "purchase" and amount > 1000
  - name: orders
    description: All other purchases, and refunds
    when: event in ["purchase", "refund"]
  - name: carts
    description: For reminders about abandoned carts
    when: event in ["add_to_cart", "remove_from_cart"]
  - name: browsing
    description: For recommendations
    when: event in ["page_view", "search"]

tests:
  - name: a big purchase is reviewed
    event: {event: purchase, amount: 1500}
    expect: [big_orders]
  - name: a purchase of exactly 1000 is not
    event: {event: purchase, amount: 1000}
    expect: [orders]
  - name: a big refund is an ordinary order
    event: {event: refund, amount: 1500}
    expect: [orders]
  - name: cart changes stay together
    event: {event: remove_from_cart}
    expect: [carts]
  - name: a search is browsing
    event: {event: search, query: kettle}
    expect: [browsing]
  - name: no branch takes a sign-up
    event: {event: sign_up}
    expect: [unmatched]
  - name: half an event is an error
    raw: '{"event": "purch'
    expect: [errors]
