title: Output skew
question: Can a partitioner see a key that is a small part of the input, but most of the output?
notes: >-
  One planted key has the same number of rows on each side, and makes 90% of the output pairs. All other keys are
  equally frequent.
order: 55
timed: true
workload:
  left: {rows: 110000, distinct: 1000, hot_rows: 10000}
  right: {rows: 110000, hot_rows: 10000}
set: {reduce: none}
contenders:
  hash: {partition: hash}
  hot-key: {partition: hot-key}
  equalized: {partition: equalized}
sweep:
  workers: [2, 16]
full:
  runs: 7
  set: {left.rows: 1030000, left.distinct: 10000, left.hot_rows: 30000, right.rows: 1030000, right.hot_rows: 30000}
  contenders:
    virtual: {partition: virtual}
figures:
  - name: imbalance
    title: Imbalance when one key makes 90% of the output
    kind: bars
    x: workers
    y: imbalance
    reference: 1
  - name: time
    title: Wall time on 2 workers when one key makes 90% of the output
    kind: bars
    where: {workers: 2}
    x: contender
    y: time_ms
claims:
  - text: On two workers, equalized is at least 1.6 times as fast as hash by the wall clock.
    target: true
    measured: Hash's time ÷ equalized's
    test: time_ms[hash] / time_ms[equalized] >= 1.6
    where: {workers: 2}
  - text: On two workers, equalized takes at most 10% longer than the quickest other partitioner.
    target: true
    measured: Equalized's time ÷ the quickest other's
    test: time_ms[equalized] / time_ms[!= equalized] <= 1.1
    where: {workers: 2}
  - text: Equalized splits the key, and stays within 5% of a fair share.
    test: imbalance[equalized] <= 1.05
    per: [workers]
findings:
  - name: time
    text: Where one key makes 90% of the output, equalized is {speed} as fast as hashing on two workers.
    where: {workers: 2}
    values: {speed: "time_ms[hash] / time_ms[equalized]"}
