title: The winner over link, match rate and skew
question: Which reducer and which partitioner finish first, from a slow link to a fast one?
notes: >-
  Each of 8 workers starts with a slice of both tables, and has an emulated link of its own. RIGHT has four times LEFT's rows,
  of 64 bytes each, and the keys are scattered integers. Under skew, every reducer runs with every partitioner. Without
  skew, all rows are hashed. Broadcast is left out,
  since 7 copies of LEFT are more than both tables. With fewer than 8 cores the workers share them, so the clock rewards fewer
  bytes and less work, but not balance.
order: 61
timed: true
workload:
  left: {rows: 8192, width: 64}
  right: {rows: 32768, width: 64}
set: {workers: 8}
contenders:
  no reducer: {reduce: none}
  semijoin: {reduce: semijoin}
  Bloom filter: {reduce: bloom}
sweep:
  link:
    Slow link, 100 Mbit/s: {bandwidth: 100Mbit}
    Fast link, 10 Gbit/s: {bandwidth: 10Gbit}
  skew:
    no skew: {right.zipf: 0}
    skew, Zipf 1.25: {right.zipf: 1.25}
  match_rate: [0.01, 0.5, 1]
  partition: [hash, hot-key, equalized]
skip:
  # Without a hot key, the other partitioners only add their planning to hashing.
  - {skew: no skew, partition: [hot-key, equalized]}
full:
  forks: 5
  runs: 15
  set: {left.rows: 32768, right.rows: 131072}
figures:
  - name: time
    title: Time of each reducer with each partitioner, over the slow link
    kind: bars
    where: {link: "Slow*"}
    x: [match_rate, partition]
    y: time_ms
    facet: skew
    width: 7
  - name: time-fast
    title: Time of each reducer with each partitioner, over the fast link
    kind: bars
    where: {link: "Fast*"}
    x: [match_rate, partition]
    y: time_ms
    facet: skew
    width: 7
  - name: bytes
    title: Bytes that each sends over the slow link
    kind: bars
    where: {link: "Slow*"}
    x: [match_rate, partition]
    y: bytes_sent
    facet: skew
    width: 7
claims:
  - text: No run is quicker than its bytes allow.
    measured: Time over one worker's share of the bytes ÷ bandwidth
    test: least(time_ms) >= bytes_sent * 8 / (1000 * bandwidth_mbit * workers)
    # Each fork is a case, so that one run is a counter-example and no interval is taken.
    per: [link, skew, match_rate, partition, contender, fork]
findings:
  - name: table
    text: >-
      Among 8 workers, each cell names the quickest reducer, and under skew the quickest partitioner, with their speed-up over the best that they
      surely beat. “Or” and “?” mark what this run cannot decide. With fewer cores than workers, balancing saves little
      time, so the table may undervalue equalized.
    table: {least: time_ms, among: [contender, partition], rows: [link, skew], columns: match_rate}
  - name: fast-link
    text: >-
      Among 8 workers at 1% matches, a join with the best reducer is {slow} as fast as one without at 100 Mbit/s, and {fast} as fast
      at 10 Gbit/s.
    where: {skew: no skew, match_rate: 0.01, partition: hash}
    values:
      slow: {value: "time_ms[no reducer] / time_ms[!= no reducer]", where: {link: "Slow*"}}
      fast: {value: "time_ms[no reducer] / time_ms[!= no reducer]", where: {link: "Fast*"}}
  - name: hot-rows
    loss: true
    text: >-
      Over links, hot-key leaves a hot key's rows where they are. At Zipf 1.25 with all rows matching and no reducer, our
      equalized sends {bytes} its bytes, and takes {time} as long at 100 Mbit/s.
    where: {link: "Slow*", skew: "skew*", match_rate: 1, contender: no reducer}
    values:
      bytes: bytes_sent[partition=equalized] / bytes_sent[partition=hot-key]
      time: time_ms[partition=equalized] / time_ms[partition=hot-key]
