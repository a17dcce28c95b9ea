title: TPC-H with correlated skew
question: When a query's parameters select hot keys, does reducing the tables also balance the joins?
notes: >-
  The tables are skewed after JCC-H, but are not its rows. Each query runs with normal parameters, which avoid the hot
  keys, and with skewed ones, which select them. The final joins run on 32 workers, and their imbalance is the work of
  each join's busiest worker over the fair shares. "Reduced" plans make a Bloom transfer first. With skewed parameters,
  the reducers remove the evenly spread rows and keep the hot ones. Q5 and Q10 join on the nation's key, and five
  nations hold 90% of the customers and suppliers whatever the parameters. The shares of lineitem and partsupp agree by
  construction, so that claim checks only our generator.
order: 71
kind: query
workload: ../workloads/queries/tpch-correlated.yaml
set: {scale: 0.01, workers: 32}
contenders:
  hash: {plan: ship-all, partition: hash}
  equalized: {plan: ship-all, partition: equalized}
  reduced hash: {plan: bloom-transfer, partition: hash}
  reduced equalized: {plan: bloom-transfer, partition: equalized}
  census: {plan: full-reducer, workers: 1}
sweep:
  query: [Q9 normal, Q9 skewed, top orders, top parts]
skip:
  - {contender: [hash, equalized, reduced hash, reduced equalized], query: [top orders, top parts]}
  - contender: census
    query: [Q3 normal, Q3 skewed, Q5 normal, Q5 skewed, Q9 normal, Q9 skewed, Q10 normal, Q10 skewed]
full:
  set: {scale: 0.3}
  heap: 4GB
  sweep:
    query: [Q3 normal, Q3 skewed, Q5 normal, Q5 skewed, Q9 normal, Q9 skewed, Q10 normal, Q10 skewed, top orders, top parts]
figures:
  - name: imbalance
    title: Imbalance of the final joins
    kind: bars
    where: {query: "Q*"}
    x: query
    y: imbalance
    reference: 1
  - name: costs
    title: Bytes and imbalance, with and without a Bloom transfer
    kind: table
    where: {query: "Q*"}
    x: query
    y: ["bytes_sent[hash]", "bytes_sent[reduced hash]", "imbalance[hash]", "imbalance[reduced hash]", "imbalance[reduced equalized]"]
    labels: [All bytes, Reduced bytes, Hash, Reduced hash, Reduced equalized]
claims:
  - text: The 5 largest orders hold 24% to 26% of lineitem, and so do the 20 most offered parts of partsupp.
    from: survivors
    test: abs(surviving_rows / selected_rows - 0.25) <= 0.01
    where: {contender: census, table: [lineitem, partsupp]}
    per: [query]
    replicates:
      paper: Boncz et al. 2017
      citation: >-
        P. Boncz, A.-C. Anatiotis and S. Kläbe. JCC-H: Adding Join Crossing Correlations with Skew to TPC-H. TPCTC 2017,
        pages 103–119. The shares are from the authors' generator, ldbc/dbgen.JCC-H.
      figure: A quarter of lineitem belongs to 5 orders, and a quarter of partsupp to 20 parts. This checks only our generator.
      ours: surviving_rows / selected_rows
      unit: percent
  - text: After the reducers, hashing gives the busiest worker over twice its share with skewed parameters.
    test: imbalance > 2
    where: {contender: reduced hash, query: "*skewed"}
    per: [query]
    replicates:
      paper: Boncz et al. 2017
      figure: Skewed parameters meet strong skew in the joins.
  - text: After the reducers, hashing gives the busiest worker less than twice its share with normal parameters.
    test: imbalance < 2
    where: {contender: reduced hash, query: "*normal"}
    per: [query]
    replicates:
      paper: Boncz et al. 2017
      figure: Normal parameters meet no skew.
  - text: Reducing the tables lowers the imbalance of hashing.
    test: imbalance[reduced hash] < imbalance[hash]
    where: {query: "Q*"}
    per: [query]
  - text: With skewed parameters, equalizing the reduced tables keeps the imbalance at most 1.2.
    test: imbalance <= 1.2
    where: {contender: reduced equalized, query: "*skewed"}
    per: [query]
findings:
  - name: imbalance
    loss: true
    text: >-
      With correlated skew, reducing the tables raises the imbalance of hashing {worse}. The busiest of
      32 workers then does up to {hash.most} times a fair share, and with equalized up to {equalized.most} times.
    where: {query: "Q*"}
    values:
      worse: {holds: "imbalance[reduced hash] > imbalance[hash]", per: query}
      hash: {value: "imbalance[reduced hash]", per: query}
      equalized: {value: "imbalance[reduced equalized]", per: query}
