title: Join order after a transfer, by the clock
question: How much slower is the worst join order than the best?
notes: >-
  Of the acyclic queries, Q9 was chosen for its wide spread of intermediate rows after a transfer. The orders are the first
  six of tpch-join-order. The whole query includes the transfer and the shipping of the tables over unlimited links,
  which no order changes. Noise alone puts the slowest of several orders above the fastest.
order: 73
kind: query
timed: true
quick: false
workload: ../workloads/queries/tpch.yaml
set: {scale: 0.01, join-order: random}
contenders:
  no transfer: {plan: ship-all}
  one hop: {plan: one-hop}
  full transfer: {plan: bloom-transfer}
sweep:
  query: [Q9]
  order-seed: [1, 2, 3, 4, 5, 6]
full:
  runs: 15
  set: {scale: 0.1}
  heap: 1GB
figures:
  - name: time
    title: Time of the worst order ÷ that of the best
    kind: bars
    x: query
    y: highest(time_ms, order_seed) / time_ms[order_seed=*]
    y_label: Worst ÷ best
    unit: ratio
    reference: 1
  - name: extremes
    title: The best and the worst order
    kind: table
    x: query
    y:
      - time_ms[order_seed=*]
      - highest(time_ms, order_seed)
      - highest(join_ms, order_seed) / join_ms[order_seed=*]
    labels: [Best (ms), Worst (ms), "Worst ÷ best, joins alone"]
    unit: [plain, plain, ratio]
claims:
  - text: After a full transfer, the worst order of Q9 takes at most 1.6 times as long as the best.
    measured: Worst ÷ best
    test: highest(time_ms, order_seed) / time_ms[order_seed=*] <= 1.6
    where: {contender: full transfer}
    per: [query]
    replicates:
      paper: Zhao et al. 2025
      citation: >-
        J. Zhao, K. Su, Y. Yang, X. Yu, P. Koutris and H. Zhang. Debunking the Myth of Join Ordering: Toward Robust SQL
        Analytics. SIGMOD 2025; arXiv 2502.15181. Abstract.
      figure: After a full transfer, an acyclic query's slowest random order takes at most 1.6 times as long as its fastest.
      unit: ratio
