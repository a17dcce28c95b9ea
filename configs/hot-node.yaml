title: One hot key
question: How much more than its share does a hot key give one worker?
notes: One key holds 5% or 20% of RIGHT's rows. LEFT's keys are unique.
order: 53
workload:
  left: {rows: 16384}
  right: {rows: 1000000}
set: {reduce: none}
contenders:
  hash: {partition: hash}
  hot-key: {partition: hot-key}
sweep:
  right.hot_rows: [50000, 200000]
  workers: [8, 32, 64]
figures:
  - name: imbalance
    title: Imbalance with one hot key
    featured: true
    x: workers
    y: imbalance
    facet: right_hot_rows
    width: 7
    reference: 1
claims:
  - text: Hashing's imbalance is within 5% of the formula, for 5% and then 20% of the rows on 8, 32 and 64 workers.
    measured: The relative difference
    test: abs(imbalance / (1 + (workers - 1) * right_hot_rows / right_rows) - 1) <= 0.05
    where: {contender: hash}
    per: [right_hot_rows, workers]
    replicates:
      paper: Xu et al. 2008
      citation: >-
        Y. Xu, P. Kostamaa, X. Zhou and L. Chen. Handling Data Skew in Parallel Joins in Shared-Nothing Systems. SIGMOD 2008.
        Second-hand.
      figure: >-
        With a share x of the rows on one key, the hot one of n nodes gets 1 + (n − 1)x times its share (second-hand).
        Here that is 1.35; 2.55; 4.15; 2.4; 7.2; 13.6.
      ours: imbalance
  - text: With one hot key, hot-key keeps the imbalance at most 1.25.
    test: imbalance <= 1.25
    where: {contender: hot-key}
    per: [right_hot_rows, workers]
    replicates:
      paper: Xu et al. 2008
      figure: Leaving the hot key's rows in place, and copying their partners, removes the hot node (second-hand).
