title: TPC-H across sites, by the clock
question: Do the bytes that a plan saves also save time, at 1 Gbit/s?
notes: The queries and sites are those of the experiment tpch. At full size the tables are smaller, because every fork makes them anew.
order: 70
kind: query
timed: true
forks: 2
workload: ../workloads/queries/tpch.yaml
set: {scale: 0.01, bandwidth: 1Gbit}
contenders:
  at-lineitem: {plan: join-at, at: lineitem}
  full-reducer: {plan: full-reducer}
  bloom-transfer: {plan: bloom-transfer}
sweep:
  query: [Q3]
full:
  runs: 7
  set: {scale: 0.1}
  heap: 1GB
  contenders:
    ship-all: {plan: ship-all}
    sdd-1: {plan: sdd-1}
    one-hop: {plan: one-hop}
  sweep:
    query: [Q3, Q5, Q9, Q10]
figures:
  - {name: time, title: Time by plan, kind: bars, x: query, y: time_ms, log: [y]}
claims:
  - text: Bloom transfer finishes sooner than the best plan without a reducer.
    measured: Bloom transfer's time ÷ that of the quicker of shipping all tables and joining at lineitem
    test: time_ms[bloom-transfer] / time_ms[ship-all|at-lineitem] < 1
    per: [query]
  - text: Bloom transfer finishes sooner than every other plan.
    measured: Bloom transfer's time ÷ that of the quickest other plan
    test: time_ms[bloom-transfer] / time_ms[!= bloom-transfer] < 1
    per: [query]
findings:
  - name: time
    text: At 1 Gbit/s, Bloom transfer is {speed} as fast as the best plan without a reducer.
    values:
      speed: {value: "time_ms[ship-all|at-lineitem] / time_ms[bloom-transfer]", per: query}
