title: JoinLab's join in Spark's local mode
question: With no network to save, is JoinLab's join ever slower than the best of Spark's own plans?
notes: >-
  Spark runs in local mode on every core. The tables are generated first, and lie in Spark's cache or in Parquet files
  when the clock starts. It stops when the digest, which reads every byte of both rows, is on the driver, so planning is included.
  In each fork all contenders take turns in one session. Each first runs untimed for at least 2 s, or 4 s in the fork's first case.
  A tuned plan has Spark's runtime Bloom filter or its skew splitting set to fire, and the note column of the results says what
  the executed plan shows. Plans with a hint or settings have 8 shuffle partitions. Under skew, all plans have 32. Plans that cannot be
  the best in a case are left out of it. Nothing crosses a link here, so the bytes are all that the tasks hand to each other and
  to the driver.
kind: spark
order: 90
quick: false
timed: true
forks: 3
runs: 9
heap: 4GB
timeout: 10min
workload:
  left: {rows: 1048576, width: 8}
  right: {rows: 4194304, width: 8}
set: {warm-up: 2s}
contenders:
  auto: {}
  Spark default: {peer: spark-default}
  Spark broadcast: {peer: spark-broadcast}
  Spark hash: {peer: spark-hash, workers: 8}
  Spark tuned: {peer: spark-tuned, workers: 32}
  Spark tuned hash: {peer: spark-tuned-hash, workers: 8}
sweep:
  # The close races come last, when the JVM has compiled most of Spark.
  case:
    output skew: {left.rows: 1510000, left.hot_rows: 10000, right.rows: 1510000, right.hot_rows: 10000, workers: 32, warm-up: 4s}
    uniform: {match_rate: 1}
    Parquet text keys: {storage: parquet, keys: text, left.rows: 524288, left.width: 48, right.rows: 2097152, right.width: 48}
    Parquet: {storage: parquet, left.rows: 524288, left.width: 40, right.width: 40}
    Parquet filtered result: {storage: parquet, left.rows: 524288, left.width: 40, right.width: 40, keep: 0.01}
    selective: {left.rows: 524288, left.width: 16, right.width: 100, match_rate: 0.02}
    Parquet runtime filter: {storage: parquet, left.rows: 524288, left.width: 40, right.width: 40, match_rate: 0.02}
    Parquet small side: {storage: parquet, left.rows: 20000, left.width: 40, right.width: 40}
    small side: {left.rows: 50000, right.rows: 8388608}
    Parquet tiny: {storage: parquet, left.rows: 500, left.width: 40, right.rows: 5000, right.width: 40}
skip:
  # Spark's default plan is the broadcast there.
  - {contender: [Spark broadcast, Spark hash, Spark tuned, Spark tuned hash], case: [Parquet small side, small side, Parquet tiny]}
  # Without skew or partnerless rows there is nothing to tune.
  - {contender: [Spark tuned, Spark tuned hash], case: [uniform, Parquet text keys, Parquet]}
  # Sorting both sides in full, or shuffling rows that a filter could drop, is slower than a plan that stays in.
  - {contender: Spark default, case: [uniform, Parquet text keys, Parquet, selective, Parquet runtime filter]}
  - {contender: Spark hash, case: [output skew, selective, Parquet runtime filter]}
  # Sorting is the quicker under skew, where a broadcast takes twice as long, and hashing is elsewhere.
  - {contender: [Spark broadcast, Spark tuned hash], case: output skew}
  - {contender: Spark tuned, case: [Parquet filtered result, selective, Parquet runtime filter]}
figures:
  - {name: time, title: Time in Spark's local mode, kind: bars, x: case, y: time_ms}
  - {name: bytes, title: Bytes moved in Spark's local mode, kind: bars, x: case, y: bytes_sent}
  - name: imbalance
    title: Imbalance of Spark's join tasks
    caption: Spark's default plan merges partitions into a few tasks, and its imbalance is over those.
    kind: bars
    x: case
    y: imbalance
    where: {case: output skew}
claims:
  - text: With one key of 10,000 rows on each side, auto keeps 32 tasks within 10% of their fair share.
    test: imbalance[auto] <= 1.1
    where: {case: output skew}
  - text: With that key, auto is 1.4 times as fast as the fastest of Spark's plans.
    target: true
    measured: The fastest plan's time ÷ auto's
    test: time_ms[Spark*] / time_ms[auto] >= 1.4
    where: {case: output skew}
  - text: At 2% matches, auto moves no more bytes than any of Spark's plans.
    test: bytes_sent[Spark*] / bytes_sent[auto] >= 1
    where: {case: selective}
  - text: In every case, auto takes at most 1.05 times as long as the fastest of Spark's plans, or 50 ms more.
    target: true
    measured: The time of auto ÷ the time allowed
    test: time_ms[auto] / max(1.05 * time_ms[Spark*], time_ms[Spark*] + 50) <= 1
    per: [case]
findings:
  - name: speed
    text: In Spark's local mode, with no network to save, auto is {speed} as fast as the best of Spark's own plans, over {speed.cases}.
    values:
      speed: {value: "time_ms[Spark*] / time_ms[auto]", per: case}
  - name: worst
    loss: true
    text: In Spark's local mode, auto takes over 5% longer than Spark's best plan {slower}.
    values:
      slower: {holds: "time_ms[auto] > 1.05 * time_ms[Spark*]", per: case}
