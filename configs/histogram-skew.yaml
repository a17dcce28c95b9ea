title: Where the histogram method works
question: Does histogram equalization balance skew in the smaller table, and in the larger?
notes: >-
  The method was designed for skew in the smaller table, which is the only one that it reads. Both panels have the same
  keys, table sizes and output, on 8 workers. One table follows Zipf's law, and the other is spread evenly over the keys.
  Above an exponent of 1, the hottest key alone is more than a worker's share.
order: 51
seeds: 5
workload:
  left: {rows: 16384, distinct: 4096}
  right: {rows: 65536}
set: {reduce: none, workers: 8}
contenders:
  hash: {partition: hash}
  histogram: {partition: histogram}
  virtual: {partition: virtual}
  equalized: {partition: equalized}
sweep:
  exponent:
    "0": {left.zipf: 0, right.zipf: 0}
    "0.5": {left.zipf: 0.5, right.zipf: 0.5}
    "0.75": {left.zipf: 0.75, right.zipf: 0.75}
    "1": {left.zipf: 1, right.zipf: 1}
    "1.25": {left.zipf: 1.25, right.zipf: 1.25}
  # Each of these takes the exponent back from the other table.
  skewed_table:
    smaller table: {right.zipf: 0}
    larger table: {left.zipf: 0}
full:
  seeds: 10
  set: {left.rows: 65536, right.rows: 262144}
figures:
  - name: imbalance
    title: Imbalance with skew in the smaller table, and in the larger
    featured: true
    caption: The histogram method reads only the smaller table, and cannot cut a key. Virtual and equalized can.
    x: exponent
    x_label: Zipf exponent
    y: imbalance
    facet: skewed_table
    width: 7
    reference: 1
claims:
  - text: With skew in the smaller table, the histogram method balances better than hashing.
    measured: Histogram's imbalance ÷ hash's
    test: imbalance[histogram] < imbalance[hash]
    where: {skewed_table: smaller table, exponent: "> 0"}
    per: [exponent]
    replicates:
      paper: Park et al. 1997
      citation: >-
        U. K. Park, H. K. Choi and T. G. Kim. Effective Parallel Hash Join Algorithm Based on Histogram Equalization in the
        Presence of Data Skew. Transactions of the Korea Information Processing Society 4(2), 1997. Abstract.
      figure: Equalization resolves load imbalance. Here the smaller table is skewed, and we give its imbalance ÷ hashing's.
      ours: imbalance[histogram] / imbalance[hash]
      unit: ratio
  - text: Up to some skew, the histogram method keeps every worker within 10% of its fair share.
    test: imbalance[histogram] <= 1.1
    per: [skewed_table, exponent]
    summary: range
findings:
  - name: enough
    text: >-
      The histogram method keeps 8 workers within 10% of a fair share {smaller} in the smaller table, and {larger} in the larger.
    values:
      smaller: {holds: "imbalance[histogram] <= 1.1", per: exponent, label: Zipf, where: {skewed_table: smaller table}}
      larger: {holds: "imbalance[histogram] <= 1.1", per: exponent, label: Zipf, where: {skewed_table: larger table}}
  - name: not-enough
    text: >-
      At Zipf 1.25 in the larger table, its busiest worker does {histogram} times a fair share. With hashing it does {hash} times,
      and with JoinLab's partitioner equalized, which splits hot keys, {equalized} times.
    where: {skewed_table: larger table, exponent: 1.25}
    values:
      histogram: imbalance[histogram]
      hash: imbalance[hash]
      equalized: imbalance[equalized]
