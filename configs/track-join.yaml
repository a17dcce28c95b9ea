title: Track join against Bloom join
question: When is it worth sending every key to a tracker, so that fewer rows move?
notes: >-
  Keys are unique in both tables, RIGHT has four times LEFT's rows, and all rows are equally wide. Locality is the share of
  matching rows that start on the same one of the 8 workers. The Bloom join filters RIGHT and then hashes both tables.
  Bloom-track tracks only the keys that pass the filter.
order: 14
workload:
  left: {rows: 8192}
  right: {rows: 32768, distinct: 32768}
set: {workers: 8, bandwidth: unlimited, goal: bytes}
contenders:
  hash: {reduce: none, partition: hash}
  bloom: {reduce: bloom, partition: hash}
  track: {reduce: none, partition: track}
  bloom-track: {reduce: bloom, partition: track}
sweep:
  width:
    16: {left.width: 16, right.width: 16}
    256: {left.width: 256, right.width: 256}
  match_rate: [0.25]
  locality: [0, 1]
full:
  set: {left.rows: 131072, right.rows: 524288, right.distinct: 524288}
  sweep:
    width:
      8: {left.width: 8, right.width: 8}
      16: {left.width: 16, right.width: 16}
      32: {left.width: 32, right.width: 32}
      64: {left.width: 64, right.width: 64}
      256: {left.width: 256, right.width: 256}
    match_rate: [0.01, 0.25]
    locality: [0, 0.5, 1]
figures:
  - name: against-bloom
    title: Track's bytes ÷ the Bloom join's
    featured: true
    caption: Below 1, track wins. It pays for every key of both tables, whatever the width of the rows.
    where: {contender: track}
    x: width
    x_label: Row width (bytes)
    y: bytes_sent / bytes_sent[bloom]
    y_label: Track's bytes ÷ the Bloom join's
    unit: ratio
    series: locality
    facet: match_rate
    reference: 1
    log: [x, y]
  - name: bytes
    title: Bytes sent when every LEFT row has a partner
    where: {match_rate: 0.25}
    x: locality
    y: bytes_sent
    facet: width
    log: [y]
    width: 7
claims:
  - text: With unique keys, track sends at most the smaller table's bytes as rows.
    measured: Track's row bytes ÷ the smaller table's
    test: row_bytes / (left_rows * left_width) <= 1
    where: {contender: track}
    per: [width, match_rate, locality]
    replicates:
      paper: Polychroniou et al. 2014
      citation: >-
        O. Polychroniou, R. Sen and K. A. Ross. Track Join: Distributed Joins with Minimal Network Traffic. SIGMOD 2014.
        The abstract and an excerpt on two and three phases were read.
      figure: with mostly unique keys, the cost is the tracking plus the smaller table
      unit: ratio
  - text: With rows of 256 bytes and full locality, track sends under a fifth of hash's bytes.
    measured: Track's bytes ÷ hash's
    test: bytes_sent[track] / bytes_sent[hash] < 0.2
    where: {width: 256, locality: 1}
    per: [match_rate]
  - text: Track always sends less than a Bloom join.
    measured: Track's bytes ÷ the Bloom join's
    test: bytes_sent[track] / bytes_sent[bloom] < 1
    per: [match_rate, locality, width]
findings:
  - name: against-bloom
    loss: true
    text: Track join (Polychroniou et al. 2014) sends fewer bytes than our Bloom join {fewer}. In its best case it sends {bytes.least} as many.
    values:
      fewer: {holds: "bytes_sent[track] < bytes_sent[bloom]", per: [width, match_rate, locality]}
      bytes: {value: "bytes_sent[track] / bytes_sent[bloom]", per: [width, match_rate, locality]}
