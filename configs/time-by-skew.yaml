title: Time against skew
question: Is the balance real, and what does it cost where there is no skew?
notes: >-
  With more workers than cores, wall time says nothing of balance. The critical path, the serial planning plus the
  busiest worker's CPU time, stands for what the join would take with a core for each worker. It includes
  serial planning, which grows with the workers. On a few workers balance gains little time, since the hot rows that hash
  piles up are cheap: their partner stays in the cache.
order: 53
timed: true
workload:
  left: {rows: 131072}
  right: {rows: 2097152}
set: {reduce: none}
contenders:
  hash: {partition: hash}
  histogram: {partition: histogram}
  equalized: {partition: equalized}
sweep:
  right.zipf: [0, 1.25, 2]
  workers: [2, 8]
full:
  runs: 21
  set: {left.rows: 1048576, right.rows: 16777216}
  contenders:
    virtual: {partition: virtual}
    hot-key: {partition: hot-key}
  sweep:
    right.zipf: [0, 1, 1.25, 2]
figures:
  - name: wall-time
    title: Wall time against skew, on 2 workers
    caption: Skew also makes a join quicker, since a hot key's partner stays in the cache.
    where: {workers: 2}
    x: right_zipf
    y: time_ms
  - name: critical-path
    title: Critical path against skew, on 8 workers
    where: {workers: 8}
    x: right_zipf
    y: critical_path_ms
  - name: phases
    title: Wall time by phase, on 2 workers
    kind: stacked
    where: {workers: 2, right_zipf: [0, 1.25]}
    x: contender
    y: [reduce_ms, plan_ms, partition_ms, join_ms]
    y_label: Wall time (ms)
    facet: right_zipf
    width: 7
  - name: worker-time
    title: Each worker's CPU time at Zipf 1.25
    kind: heat
    from: workers
    where: {workers: 8, right_zipf: 1.25}
    x: worker
    y: contender
    value: cpu_ms
claims:
  - text: On two workers, equalized takes at most 5% longer than hash at every skew, planning included.
    target: true
    measured: Equalized's time ÷ hash's
    test: time_ms[equalized] / time_ms[hash] <= 1.05
    where: {workers: 2}
    per: [right_zipf]
  - text: Without skew, equalized takes at most 15% longer than hash, planning included.
    target: true
    measured: Equalized's time ÷ hash's
    test: time_ms[equalized] / time_ms[hash] <= 1.15
    where: {right_zipf: 0}
    per: [workers]
  - text: With skew in the larger table, equalized is the quickest partitioner on two workers.
    measured: Equalized's time ÷ the quickest other's
    test: time_ms[equalized] / time_ms[!= equalized] <= 1
    where: {workers: 2, right_zipf: "> 0"}
    per: [right_zipf]
  - text: On 8 workers at Zipf 1.25, equalized's busiest worker takes at most 1.2 times the mean CPU time.
    target: true
    measured: The busiest worker's CPU time ÷ the mean
    from: workers
    test: most(cpu_ms) / mean(cpu_ms) <= 1.2
    where: {contender: equalized, workers: 8, right_zipf: 1.25}
findings:
  - name: cost
    loss: true
    text: >-
      On two workers, with no skew or with skew in the larger table, equalized takes {time} as long as plain hashing. It is the
      slower {slower}.
    where: {workers: 2}
    values:
      time: {value: "time_ms[equalized] / time_ms[hash]", per: right_zipf}
      slower: {holds: "time_ms[equalized] > time_ms[hash]", per: right_zipf, label: Zipf}
