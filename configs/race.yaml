title: The race with DuckDB
question: Are these joins fast enough that a verdict is about the algorithm, and not about the code?
notes: >-
  All contenders have two threads and the tables in memory, with the same keys and 4-byte tags, and compute the same count
  and digest. The baseline of a case is its quickest rival: DuckDB with or without join-filter pushdown, or a Java HashMap.
  To save time, the large cases leave out a rival that was no quicker on that case or a like one. The read limit is no join:
  it reads both tables once.


  At full size, a case's name gives the build side's rows, the keys, the probe side's Zipf exponent and its share of matches. Against 2^16,
  2^20 and 2^24 integer keys, 2^23, 2^24 and 2^26 rows probe, and against 600k, 15 million. Text and composite keys have
  16 B, or 36 where the name says so, and 2^22 rows probe. The cases named for join types are 2^20 × 2^23, and half of each
  side has a partner. In the case materialised, each engine writes the inner join's rows to a new table in memory, which is
  read back and checked after the clock stops.


  JoinLab has two advantages that a single join in a fresh process lacks: its code is already compiled, and each run reuses
  the empty buffers of the run before. DuckDB is warmed up by the same rules, its allocator may keep what it frees, and it
  need not keep the order of rows. Only a run of under 40 ms directly follows untimed ones, so in some cases JoinLab starts
  with warm caches and its slower rival does not. Every fork runs with -XX:+UseParallelGC, -XX:+UseTransparentHugePages,
  -XX:LoopUnrollLimit=200, -XX:+AlwaysPreTouch and -XX:-BackgroundCompilation. These help only Java code, and DuckDB's
  allocator has no working option for huge pages.


  The mean depends on the choice of cases. DuckDB joins through an array where the build side's keys span at most about 2^20
  values, as in the dense cases of 2^16 and 600k keys and those of 2^20 at 100%. Elsewhere it probes one hash table, which is
  slow once that outgrows the cache. So expect the smallest lead on small or dense build sides, and the largest on large ones.
order: 10
timed: true
forks: 2
workload:
  left: {rows: 10000}
  right: {rows: 100000}
set: {workers: 2}
contenders:
  auto: {}
  duckdb: {peer: duckdb}
  duckdb-no-pushdown: {peer: duckdb-no-pushdown}
  hashmap: {peer: hashmap}
  read-limit: {peer: read-limit}
sweep:
  case:
    small: {left.rows: 10000, right.rows: 100000}
    scattered: {left.rows: 131072, right.rows: 524288}
    selective: {left.rows: 32768, right.rows: 524288, match_rate: 0.05}
    dense skewed: {left.rows: 32768, right.rows: 524288, keys: dense, right.zipf: 1.25}
    materialised: {left.rows: 32768, right.rows: 262144, materialise: true}
    text: {left.rows: 16384, right.rows: 131072, keys: text, left.width: 24, right.width: 24}
skip:
  - {contender: [hashmap, read-limit], case: materialised}
full:
  forks: 5
  runs: 5
  heap: 4GB
  sweep:
    case:
      2^16 scattered Zipf 0 100%: {left.rows: 65536, right.rows: 8388608, keys: scattered, right.zipf: 0, match_rate: 1}
      2^16 scattered Zipf 1.25 100%: {left.rows: 65536, right.rows: 8388608, keys: scattered, right.zipf: 1.25, match_rate: 1}
      2^16 scattered Zipf 0 5%: {left.rows: 65536, right.rows: 8388608, keys: scattered, right.zipf: 0, match_rate: 0.05}
      2^16 scattered Zipf 1 5%: {left.rows: 65536, right.rows: 8388608, keys: scattered, right.zipf: 1, match_rate: 0.05}
      2^16 dense Zipf 0 100%: {left.rows: 65536, right.rows: 8388608, keys: dense, right.zipf: 0, match_rate: 1}
      2^16 dense Zipf 1.25 100%: {left.rows: 65536, right.rows: 8388608, keys: dense, right.zipf: 1.25, match_rate: 1}
      2^16 dense Zipf 0 5%: {left.rows: 65536, right.rows: 8388608, keys: dense, right.zipf: 0, match_rate: 0.05}
      2^16 dense Zipf 1 5%: {left.rows: 65536, right.rows: 8388608, keys: dense, right.zipf: 1, match_rate: 0.05}
      2^20 scattered Zipf 0 100%: {left.rows: 1048576, right.rows: 16777216, keys: scattered, right.zipf: 0, match_rate: 1}
      2^20 scattered Zipf 1.25 100%: {left.rows: 1048576, right.rows: 16777216, keys: scattered, right.zipf: 1.25, match_rate: 1}
      2^20 scattered Zipf 0 5%: {left.rows: 1048576, right.rows: 16777216, keys: scattered, right.zipf: 0, match_rate: 0.05}
      2^20 scattered Zipf 1 5%: {left.rows: 1048576, right.rows: 16777216, keys: scattered, right.zipf: 1, match_rate: 0.05}
      2^20 dense Zipf 0 100%: {left.rows: 1048576, right.rows: 16777216, keys: dense, right.zipf: 0, match_rate: 1}
      2^20 dense Zipf 1.25 100%: {left.rows: 1048576, right.rows: 16777216, keys: dense, right.zipf: 1.25, match_rate: 1}
      2^20 dense Zipf 0 5%: {left.rows: 1048576, right.rows: 16777216, keys: dense, right.zipf: 0, match_rate: 0.05}
      2^20 dense Zipf 1 5%: {left.rows: 1048576, right.rows: 16777216, keys: dense, right.zipf: 1, match_rate: 0.05}
      2^24 scattered Zipf 0 100%: {left.rows: 16777216, right.rows: 67108864, keys: scattered, right.zipf: 0, match_rate: 1}
      2^24 scattered Zipf 1.25 100%: {left.rows: 16777216, right.rows: 67108864, keys: scattered, right.zipf: 1.25, match_rate: 1}
      2^24 scattered Zipf 0 5%: {left.rows: 16777216, right.rows: 67108864, keys: scattered, right.zipf: 0, match_rate: 0.05}
      2^24 scattered Zipf 1 5%: {left.rows: 16777216, right.rows: 67108864, keys: scattered, right.zipf: 1, match_rate: 0.05}
      2^24 dense Zipf 0 100%: {left.rows: 16777216, right.rows: 67108864, keys: dense, right.zipf: 0, match_rate: 1}
      2^24 dense Zipf 1.25 100%: {left.rows: 16777216, right.rows: 67108864, keys: dense, right.zipf: 1.25, match_rate: 1}
      2^24 dense Zipf 0 5%: {left.rows: 16777216, right.rows: 67108864, keys: dense, right.zipf: 0, match_rate: 0.05}
      2^24 dense Zipf 1 5%: {left.rows: 16777216, right.rows: 67108864, keys: dense, right.zipf: 1, match_rate: 0.05}
      small: {left.rows: 10000, right.rows: 100000}
      many-to-many: {left.rows: 1048576, left.distinct: 262144, right.rows: 4194304}
      600k dense 60%: {left.rows: 600000, right.rows: 15000000, right.distinct: 600000, keys: dense, match_rate: 0.6}
      inner: {left.rows: 1048576, right.rows: 8388608, right.distinct: 1048576, match_rate: 0.5, type: inner}
      left: {left.rows: 1048576, right.rows: 8388608, right.distinct: 1048576, match_rate: 0.5, type: left}
      right: {left.rows: 1048576, right.rows: 8388608, right.distinct: 1048576, match_rate: 0.5, type: right}
      full: {left.rows: 1048576, right.rows: 8388608, right.distinct: 1048576, match_rate: 0.5, type: full}
      semi: {left.rows: 1048576, right.rows: 8388608, right.distinct: 1048576, match_rate: 0.5, type: semi}
      anti: {left.rows: 1048576, right.rows: 8388608, right.distinct: 1048576, match_rate: 0.5, type: anti}
      materialised: {left.rows: 1048576, right.rows: 8388608, right.distinct: 1048576, match_rate: 0.5, materialise: true}
      2^16 text: {left.rows: 65536, right.rows: 4194304, keys: text, left.width: 24, right.width: 24}
      2^20 text: {left.rows: 1048576, right.rows: 4194304, keys: text, left.width: 24, right.width: 24}
      2^16 text of 36: {left.rows: 65536, right.rows: 4194304, keys: text, key_width: 36, left.width: 44, right.width: 44}
      2^20 text of 36: {left.rows: 1048576, right.rows: 4194304, keys: text, key_width: 36, left.width: 44, right.width: 44}
      2^16 composite: {left.rows: 65536, right.rows: 4194304, keys: composite, left.width: 24, right.width: 24}
      2^20 composite: {left.rows: 1048576, right.rows: 4194304, keys: composite, left.width: 24, right.width: 24}
  skip:
    # Where half the rows match or more, pushdown gained at most 2% in the cases tried, and cost up to a third.
    - contender: duckdb
      case:
        [2^20 scattered Zipf 0 100%, 2^20 scattered Zipf 1.25 100%, 2^20 dense Zipf 0 100%, 2^20 dense Zipf 1.25 100%,
         2^24 scattered Zipf 0 100%, 2^24 scattered Zipf 1.25 100%, 2^24 dense Zipf 0 100%, 2^24 dense Zipf 1.25 100%,
         2^20 text, 2^20 text of 36, 2^20 composite, 600k dense 60%, inner, left, right, full, semi, anti]
    # Where few match and the probe side is much the larger, pushdown is quicker: 1.5 times or more at 2^20 keys,
    # and 1.45 and 1.9 times in the two cases tried at 2^24.
    - contender: duckdb-no-pushdown
      case:
        [2^20 scattered Zipf 0 5%, 2^20 scattered Zipf 1 5%, 2^20 dense Zipf 0 5%, 2^20 dense Zipf 1 5%,
         2^24 scattered Zipf 0 5%, 2^24 scattered Zipf 1 5%, 2^24 dense Zipf 0 5%, 2^24 dense Zipf 1 5%]
    # On millions of rows, a HashMap takes three times as long as DuckDB or more.
    - contender: hashmap
      case:
        [2^16 scattered Zipf 1.25 100%, 2^16 scattered Zipf 0 5%, 2^16 scattered Zipf 1 5%,
         2^16 dense Zipf 0 100%, 2^16 dense Zipf 1.25 100%, 2^16 dense Zipf 0 5%, 2^16 dense Zipf 1 5%,
         2^20 scattered Zipf 0 100%, 2^20 scattered Zipf 1.25 100%, 2^20 scattered Zipf 0 5%, 2^20 scattered Zipf 1 5%,
         2^20 dense Zipf 0 100%, 2^20 dense Zipf 1.25 100%, 2^20 dense Zipf 0 5%, 2^20 dense Zipf 1 5%,
         2^24 scattered Zipf 0 100%, 2^24 scattered Zipf 1.25 100%, 2^24 scattered Zipf 0 5%, 2^24 scattered Zipf 1 5%,
         2^24 dense Zipf 0 100%, 2^24 dense Zipf 1.25 100%, 2^24 dense Zipf 0 5%, 2^24 dense Zipf 1 5%, many-to-many,
         600k dense 60%, inner, left, right, full, semi, anti, materialised, 2^16 text, 2^20 text, 2^16 text of 36,
         2^20 text of 36, 2^16 composite, 2^20 composite]
    # The read limit says most where the join is near it.
    - contender: read-limit
      case:
        [2^16 scattered Zipf 1.25 100%, 2^16 scattered Zipf 1 5%, 2^16 dense Zipf 1.25 100%, 2^16 dense Zipf 1 5%,
         2^20 scattered Zipf 0 100%, 2^20 scattered Zipf 1.25 100%, 2^20 scattered Zipf 0 5%, 2^20 scattered Zipf 1 5%,
         2^20 dense Zipf 1.25 100%, 2^20 dense Zipf 1 5%, 2^24 scattered Zipf 0 100%, 2^24 scattered Zipf 1.25 100%,
         2^24 scattered Zipf 0 5%, 2^24 scattered Zipf 1 5%, 2^24 dense Zipf 0 100%, 2^24 dense Zipf 1.25 100%,
         2^24 dense Zipf 0 5%, 2^24 dense Zipf 1 5%, many-to-many, 600k dense 60%, inner, left, right, full, semi, anti,
         materialised, 2^16 text, 2^20 text, 2^16 text of 36, 2^20 text of 36, 2^16 composite, 2^20 composite]
figures:
  - name: speed-up
    title: Speed-up of auto over its quickest rival
    featured: true
    kind: bars
    where: {contender: auto}
    x: case
    y: time_ms[duckdb*|hashmap] / time_ms
    y_label: The rival's time ÷ auto's
    unit: ratio
    reference: 1
    log: [y]
  - name: time
    title: Time of every contender
    kind: bars
    x: case
    y: time_ms
    log: [y]
  - name: cases
    title: Times and ratios by case
    kind: table
    x: case
    y: ["time_ms[auto]", "time_ms[duckdb*|hashmap]", "time_ms[duckdb*|hashmap] / time_ms[auto]", "time_ms[read-limit]"]
    labels: [Auto (ms), Quickest rival (ms), Rival ÷ auto, Read limit (ms)]
    unit: [plain, plain, ratio, plain]
  - name: phases
    title: Auto's wall time by phase
    kind: stacked
    where: {contender: auto}
    x: case
    y: [reduce_ms, plan_ms, partition_ms, join_ms]
    y_label: Wall time (ms)
    width: 7
claims:
  - text: On integer keys, auto is 5 times as fast as its quickest rival in the geometric mean.
    target: true
    measured: The quickest rival's time ÷ auto's
    test: time_ms[duckdb*|hashmap] / time_ms[auto] >= 5
    where: {keys: [dense, scattered]}
    per: [case]
    summary: geomean
  - text: On integer keys, auto is never less than 2.5 times as fast as its quickest rival.
    target: true
    measured: The quickest rival's time ÷ auto's
    test: time_ms[duckdb*|hashmap] / time_ms[auto] >= 2.5
    where: {keys: [dense, scattered]}
    per: [case]
  - text: On text and composite keys, auto is 3 times as fast as its quickest rival in the geometric mean.
    target: true
    measured: The quickest rival's time ÷ auto's
    test: time_ms[duckdb*|hashmap] / time_ms[auto] >= 3
    where: {keys: [text, composite]}
    per: [case]
    summary: geomean
  - text: A join holds at most 1.25 times its input.
    target: true
    measured: Peak memory ÷ the tables' bytes
    test: peak_memory_bytes / input_bytes <= 1.25
    where: {contender: auto}
    per: [case]
findings:
  - name: integer-keys
    text: >-
      On integer keys in memory, auto is {speed.mean} as fast as the quicker of DuckDB and a Java HashMap, in the geometric mean of
      {speed.cases}.
    where: {keys: [dense, scattered]}
    values:
      speed: {value: "time_ms[duckdb*|hashmap] / time_ms[auto]", per: case}
  - name: small-build-sides
    text: >-
      On 2^16 integer keys, where DuckDB's table fits the cache, auto is {speed.mean} as fast as its quickest rival, in the
      geometric mean of {speed.cases}.
    where: {keys: [dense, scattered], left_rows: 65536}
    values:
      speed: {value: "time_ms[duckdb*|hashmap] / time_ms[auto]", per: case}
  - name: text-keys
    text: On text and composite keys, auto is {speed.mean} as fast as its quickest rival, in the geometric mean of {speed.cases}.
    where: {keys: [text, composite]}
    values:
      speed: {value: "time_ms[duckdb*|hashmap] / time_ms[auto]", per: case}
  - name: worst
    loss: true
    text: In its worst case in memory, auto is {speed.least} as fast as its quickest rival. It is the slower {slower}.
    values:
      speed: {value: "time_ms[duckdb*|hashmap] / time_ms[auto]", per: case}
      slower: {holds: "time_ms[auto] > time_ms[duckdb*|hashmap]", per: case}
