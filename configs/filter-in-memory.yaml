title: A filter without a link
question: When workers share memory, up to what match rate does a filter save more time than it costs?
notes: The filter spares the rows that it rejects the scatter and the probe, and nothing else.
order: 42
timed: true
workload:
  left: {rows: 262144}
  right: {rows: 2097152}
set: {partition: hash, workers: 2}
contenders:
  none: {reduce: none}
  bloom: {reduce: bloom}
sweep:
  match_rate: [0.05, 0.5, 0.75, 1]
full:
  set: {left.rows: 1048576, right.rows: 16777216}
  sweep:
    match_rate: [0.01, 0.05, 0.25, 0.5, 0.75, 1]
figures:
  - name: time
    title: Time with and without a filter, in shared memory
    featured: true
    x: match_rate
    y: time_ms
claims:
  - text: Up to some match rate, a filter saves time.
    measured: Time with a filter ÷ time without
    test: time_ms[bloom] < time_ms[none]
    per: [match_rate]
    summary: range
  - text: A filter stops paying above 50% matches.
    measured: Time with a filter ÷ time without
    test: time_ms[bloom] >= time_ms[none]
    where: {match_rate: "> 0.5"}
    per: [match_rate]
  - text: Up to 50% matches, a filter pays.
    measured: Time with a filter ÷ time without
    test: time_ms[bloom] < time_ms[none]
    where: {match_rate: "<= 0.5"}
    per: [match_rate]
findings:
  - name: pays
    text: Without a network, a filter saves time {saves}, and costs time {costs}.
    values:
      saves: {holds: "time_ms[bloom] < time_ms[none]", per: match_rate}
      costs: {holds: "time_ms[bloom] > time_ms[none]", per: match_rate}
  - name: all-match
    loss: true
    text: In shared memory, where every row matches, a join with a filter takes {cost} as long as one without.
    where: {match_rate: 1}
    values: {cost: "time_ms[bloom] / time_ms[none]"}
