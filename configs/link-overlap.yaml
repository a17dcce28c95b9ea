title: Overlapping work with a fast link
question: At 1 and 10 Gbit/s, does a reduced join take much longer than its link or its processors alone demand?
notes: >-
  A join's bound is the greater of two times. Its wire time is that of its busiest link. Between two sites, the reducer and
  the rows travel in opposite directions, and rows can leave as soon as their part of the reducer has arrived. The wire time
  is therefore the larger of the two transfers over the bandwidth. Their sum would be too lenient, since a join can beat it.
  Spread workers each send an equal share of all bytes over a link of their own. The unlimited time is that of the same
  options on a link without a limit, measured beside it.

  The ratio is highest where the two times are about equal, as with few matches at 1 Gbit/s. No byte can leave before the keys
  have been counted or sorted, and testing rows with a reducer that is still arriving takes extra work. Spread workers send
  their rows only after the last has been tested, since their plan needs the counts. The links are emulated, and both ends
  share this machine's cores. Keys are scattered 64-bit integers, in rows of 100 or 16 bytes.
order: 41
timed: true
workload:
  left: {rows: 16384}
  right: {rows: 65536}
set: {workers: 2}
contenders:
  unlimited: {bandwidth: unlimited}
  10Gbit: {bandwidth: 10Gbit}
  1Gbit: {bandwidth: 1Gbit}
sweep:
  setting:
    sites-100B: {placement: sites, left.width: 100, right.width: 100}
    spread-100B: {placement: spread, left.width: 100, right.width: 100}
  reduce: [bloom]
  match_rate: [0.1]
full:
  set: {left.rows: 524288, right.rows: 2097152}
  sweep:
    setting:
      sites-100B: {placement: sites, left.width: 100, right.width: 100}
      sites-16B: {placement: sites, left.width: 16, right.width: 16}
      spread-100B: {placement: spread, left.width: 100, right.width: 100}
    reduce: [semijoin, bloom]
    match_rate: [0.01, 0.1, 0.5]
figures:
  - name: sites
    title: Time over the greater of wire time and unlimited time, between two sites
    kind: bars
    where: {contender: "!= unlimited", setting: "sites*"}
    x: [reduce, match_rate]
    y: time_ms / max(max(reducer_bytes, bytes_sent - reducer_bytes) * 8 / (1000 * bandwidth_mbit), time_ms[unlimited])
    y_label: Time ÷ bound
    unit: ratio
    facet: setting
    reference: 1.3
  - name: spread
    title: Time over the greater of wire time and unlimited time, among two spread workers
    kind: bars
    where: {contender: "!= unlimited", setting: "spread*"}
    x: [reduce, match_rate]
    y: time_ms / max(bytes_sent * 8 / (1000 * bandwidth_mbit * workers), time_ms[unlimited])
    y_label: Time ÷ bound
    unit: ratio
    reference: 1.3
  - name: times
    title: The times between two sites
    kind: table
    where: {contender: "!= unlimited", setting: "sites*"}
    x: [setting, reduce, match_rate]
    y:
      - time_ms
      - reducer_bytes * 8 / (1000 * bandwidth_mbit)
      - (bytes_sent - reducer_bytes) * 8 / (1000 * bandwidth_mbit)
      - time_ms[unlimited]
    labels: [Time (ms), Reducer on the wire (ms), Rows on the wire (ms), Unlimited time (ms)]
claims:
  - text: Between two sites, a reduced join takes at most 1.3 times its bound.
    target: true
    measured: Time ÷ the greater of wire time and unlimited time
    where: {contender: "!= unlimited", setting: "sites*"}
    test: time_ms / max(max(reducer_bytes, bytes_sent - reducer_bytes) * 8 / (1000 * bandwidth_mbit), time_ms[unlimited]) <= 1.3
    per: [setting, reduce, match_rate, contender]
  - text: Among spread workers, a reduced join takes at most 1.3 times its bound.
    target: true
    measured: Time ÷ the greater of one worker's wire time and unlimited time
    where: {contender: "!= unlimited", setting: "spread*"}
    test: time_ms / max(bytes_sent * 8 / (1000 * bandwidth_mbit * workers), time_ms[unlimited]) <= 1.3
    per: [reduce, match_rate, contender]
findings:
  - name: bound
    loss: true
    text: Between two sites, at 1 and 10 Gbit/s, a reduced join takes up to {time.most} as long as its link or its processors alone demand.
    where: {contender: "!= unlimited", setting: "sites*"}
    values:
      time:
        value: time_ms / max(max(reducer_bytes, bytes_sent - reducer_bytes) * 8 / (1000 * bandwidth_mbit), time_ms[unlimited])
        per: [setting, reduce, match_rate, contender]
  - name: spread-bound
    loss: true
    text: Among two spread workers, a reduced join takes up to {time.most} as long as its links or its processors alone demand.
    where: {contender: "!= unlimited", setting: "spread*"}
    values:
      time:
        value: time_ms / max(bytes_sent * 8 / (1000 * bandwidth_mbit * workers), time_ms[unlimited])
        per: [reduce, match_rate, contender]
