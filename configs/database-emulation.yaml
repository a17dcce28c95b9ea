title: The emulation beside a real server and link
question: Does the emulation name the reducer that wins on a real link, and how far off are its times?
notes: >-
  The real runs join a CSV file with a table in PostgreSQL that has no index, over a link that tc shapes or on loopback.
  The emulated runs join loaded tables of the same shape at two sites in one JVM, with an unlimited link for loopback.
  RIGHT has rows of 100 bytes, and ten for each key. It is a twentieth of the other database experiments' table, since
  every point ships it whole.
kind: database
order: 98
quick: false
timed: true
forks: 2
runs: 2
set: {left.rows: 2500, right.rows: 25000, right.distinct: 2500}
contenders:
  none: {reduce: none}
  semijoin: {reduce: semijoin}
  bloom: {reduce: bloom}
  emulated none: {reduce: none, emulate: true}
  emulated semijoin: {reduce: semijoin, emulate: true}
  emulated bloom: {reduce: bloom, emulate: true}
sweep:
  link: [loopback, 1Gbit, 100Mbit]
  match_rate: [0.02, 0.2, 1]
full:
  set: {left.rows: 25000, right.rows: 250000, right.distinct: 25000}
figures:
  - {name: time, title: Real and emulated time, x: match_rate, y: time_ms, facet: link, log: [x, y], width: 7}
  - name: error
    title: Emulated time as a share of the real time
    kind: table
    x: [link, match_rate]
    y: ["time_ms[emulated none] / time_ms[none]", "time_ms[emulated semijoin] / time_ms[semijoin]", "time_ms[emulated bloom] / time_ms[bloom]"]
    labels: [none, semijoin, bloom]
    unit: percent
claims:
  - text: At 100 Mbit/s, the emulated time of the whole table is within 25% of the real one.
    measured: The emulation's error, as a share of the real time
    test: abs(time_ms[emulated none] / time_ms[none] - 1) <= 0.25
    where: {link: 100Mbit}
    per: [match_rate]
