title: A selective join over a slow link
question: With 1% matches at 100 Mbit/s, how close to the lower bound does each reducer come?
notes: >-
  The link has a latency of 1 ms, which fetch pays for every batch of keys. Shipping the table whole is slow to wait
  for, so that contender runs unpaced, to count its bytes. The lower bound ships only the matching rows, and
  pays nothing to find them.
order: 40
timed: true
workload:
  left: {rows: 32768, width: 100}
  right: {rows: 131072, width: 100}
  match_rate: 0.01
set: {placement: sites, workers: 2, bandwidth: 100Mbit, latency: 1ms, fetch-batch: 4096}
contenders:
  none: {reduce: none, bandwidth: unlimited}
  semijoin: {reduce: semijoin}
  bloom: {reduce: bloom}
  auto: {reduce: auto}
  lower-bound: {reduce: ideal}
full:
  forks: 5
  runs: 7
  set: {left.rows: 1048576, right.rows: 4194304, fetch-batch: 16384}
  contenders:
    semijoin-plain: {reduce: semijoin, key-set: plain}
    fetch: {reduce: fetch}
figures:
  - name: time
    title: Time at 100 Mbit/s, measured and predicted
    featured: true
    caption: >-
      Semijoin packs its keys. A full run also has semijoin-plain, which sends them as they are, and fetch, which asks for one
      batch of keys at a time.
    kind: bars
    where: {contender: "!= none"}
    x: contender
    y: time_ms
    predicted: predicted_time_ms
  - name: costs
    title: Bytes and time at 100 Mbit/s
    kind: table
    where: {contender: "!= none"}
    x: contender
    y: [bytes_sent, time_ms]
claims:
  - text: Auto's bytes above the lower bound are at most 30% of the plain-key semijoin's.
    target: true
    measured: Auto's excess ÷ the semijoin's
    test: (bytes_sent[auto] - bytes_sent[lower-bound]) / (bytes_sent[semijoin-plain] - bytes_sent[lower-bound]) <= 0.3
  - text: Auto takes at most 1.5 times as long as the lower bound.
    target: true
    measured: Auto's time ÷ the lower bound's
    test: time_ms[auto] / time_ms[lower-bound] <= 1.5
  - text: Auto finishes sooner than the quickest reducer that sends exact keys.
    measured: That reducer's time ÷ auto's
    test: time_ms[semijoin*|fetch] / time_ms[auto] > 1
  - text: Auto takes at most 10% longer than the quickest fixed reducer.
    target: true
    measured: Auto's time ÷ the quickest fixed reducer's
    test: time_ms[auto] / time_ms[semijoin*|fetch|bloom*] <= 1.1
  - text: Auto finishes at least 30 times sooner than a modelled transfer of the whole table.
    target: true
    measured: The whole table's bytes ÷ bandwidth, over auto's time
    test: bytes_sent[none] * 8 / (1000 * bandwidth_mbit[auto]) / time_ms[auto] >= 30
findings:
  - name: winner
    text: Between two sites, at 100 Mbit/s and 1% matches on scattered keys, {best} is quicker, by {best.lead}.
    values:
      best: {least: time_ms, where: {contender: [semijoin, bloom]}, names: {semijoin: the semijoin, bloom: the Bloom join}}
  - name: auto
    text: >-
      At 1% matches and 100 Mbit/s, auto takes {bound} as long as the lower bound. Shipping the table whole would move
      {whole} its bytes.
    values:
      bound: time_ms[auto] / time_ms[lower-bound]
      whole: bytes_sent[none] / bytes_sent[auto]
