title: The winner over bandwidth and match rate
question: Which reducer finishes first, from a slow link to a fast one?
notes: The tables are the same in every cell of the map but for their match rate. RIGHT has four times LEFT's rows, of 64 bytes each.
order: 41
timed: true
workload:
  left: {rows: 2048, width: 64}
  right: {rows: 8192, width: 64}
set: {placement: sites, workers: 2}
contenders:
  none: {reduce: none}
  semijoin: {reduce: semijoin}
  bloom: {reduce: bloom}
  auto: {reduce: auto}
sweep:
  bandwidth: [100Mbit, 1Gbit, 10Gbit]
  match_rate: [0.01, 0.75, 1]
full:
  runs: 7
  set: {left.rows: 32768, right.rows: 131072}
  sweep:
    bandwidth: [100Mbit, 1Gbit, 10Gbit, 100Gbit]
    match_rate: [0.01, 0.1, 0.5, 0.75, 1]
figures:
  - name: winner
    title: The quickest fixed reducer
    kind: winner
    where: {contender: "!= auto"}
    x: match_rate
    y: bandwidth
    value: time_ms
  - name: auto
    title: Time that auto takes, against the quickest fixed reducer
    kind: heat
    x: match_rate
    y: bandwidth
    value: time_ms[auto] / time_ms[!= auto]
    value_label: Auto's time ÷ the quickest fixed reducer's
    unit: ratio
  - name: pacing
    title: Time over bytes ÷ bandwidth
    caption: >-
      Each run is set against its own bytes, so the panels do not rank the reducers. Near 1 the link is the bottleneck. Above
      it the processors are, and below it the reducer and the rows travel in opposite directions at once.
    kind: heat
    x: match_rate
    y: bandwidth
    value: time_ms / (bytes_sent * 8 / (1000 * bandwidth_mbit))
    value_label: Time ÷ the link's time for the same bytes
    unit: ratio
    facet: contender
    width: 7
    log: [value]
claims:
  - text: Over a link, a filter stops paying above 50% matches.
    measured: Time with a filter ÷ time without
    test: time_ms[bloom] >= time_ms[none]
    where: {match_rate: "> 0.5"}
    per: [bandwidth, match_rate]
  - text: Auto takes at most 10% longer than the quickest fixed reducer.
    measured: Auto's time ÷ the quickest fixed reducer's
    test: time_ms[auto] / time_ms[!= auto] <= 1.1
    per: [bandwidth, match_rate]
  - text: No run is quicker than its bytes allow.
    measured: Time over the busier direction's bytes ÷ bandwidth
    test: least(time_ms) >= max(reducer_bytes, row_bytes) * 8 / (1000 * bandwidth_mbit)
    # Each fork is a case, so that one run is a counter-example and no interval is taken.
    per: [bandwidth, contender, match_rate, fork]
  - text: At 100 Mbit/s, shipping the table whole takes at most 10% longer than bytes ÷ bandwidth.
    measured: Time over bytes ÷ bandwidth
    test: time_ms / (bytes_sent * 8 / (1000 * bandwidth_mbit)) <= 1.1
    where: {contender: none, bandwidth: "<= 100Mbit"}
    per: [bandwidth, match_rate]
