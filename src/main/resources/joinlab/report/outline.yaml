# The report's questions and chapters. No result stands here: numbers and winners come from the configs' findings.
questions:
  - text: Semijoin or Bloom join, at 1% matches on a slow link?
    chapter: reducers
    findings: [selective-link.winner, bytes-by-match-rate.dense-keys]
  - text: When does a reducer pay, and when not?
    chapter: reducers
    findings: [bytes-by-match-rate.no-saving, filter-in-memory.pays, winner-map.fast-link]
  - text: How many bits and hashes?
    chapter: filters
    findings: [bits-and-hashes.best, filter-size.by-width]
  - text: When is the histogram method enough, and when not?
    chapter: skew
    findings: [histogram-skew.enough, histogram-skew.not-enough]
decision: winner-map

chapters:
  - id: reducers
    title: Semijoin against Bloom join
    idea: >-
      Two tables lie at different sites, and most rows of the larger one may have no partner. A reducer finds that out
      before the rows travel. A semijoin (Bernstein et al. 1981) sends the smaller table's distinct keys, and gets back only
      the rows that match. A Bloom join (Babb 1979; Mackert and Lohman 1986) sends a bit vector in place of the keys, and gets back
      those rows and some false positives. Either pays only if the rows that it stops cost more than the message and the look-ups.
    experiments:
      [winner-map, selective-link, bytes-by-match-rate, filter-in-memory, break-even-rows, break-even-keys, break-even-skew]
  - id: filters
    title: Bits and hashes
    idea: >-
      In a Bloom filter (Bloom 1970), each key sets a few bits that its hashes choose. A row whose key finds any of its bits unset
      has no partner. More bits per key mean fewer false positives but a larger message. More hashes test more bits, but also fill the
      filter. The classic layout spreads a key's bits over the whole vector. Blocked layouts (Putze et al. 2009) keep them in one
      cache line or one word, to save memory accesses. Cuckoo filters (Fan et al. 2014) and binary fuse filters (Graf and
      Lemire 2022) store fingerprints instead.
    experiments: [bits-and-hashes, filter-size, false-positives, filter-layouts, probe-time, best-filter]
  - id: skew
    title: Skew and the histogram method
    idea: >-
      A parallel join ends when its busiest worker does, and hashing sends all rows of a key to one worker. The histogram method
      (Park et al. 1997; ours is reconstructed from abstracts) counts the smaller table's hashed keys, and moves the
      boundaries between the workers until their shares are even. It does not look at the larger table, and a boundary cannot cut
      a key. Virtual processors (DeWitt et al. 1992) and hot-key (Xu et al. 2008) spread a key's rows and copy its
      partners. JoinLab's own partitioner, equalized, balances both inputs and the output, and can cut a key on both sides.
    experiments:
      [histogram-method, histogram-skew, imbalance-by-skew, skew-shapes, output-skew, unequal-speeds, bucket-overflow,
       reduce-and-equalize, time-by-skew, speed-up, histogram-resolution]
  - id: queries
    title: Several tables
    idea: >-
      With several tables, one reduced table can reduce the next. SDD-1 (Bernstein et al. 1981) keeps taking the semijoin whose
      benefit most exceeds its cost. A full reducer (Bernstein and Chiu; Yannakakis) sweeps up and down a tree of joins, and
      leaves only the rows that are in the result. Bloom transfer makes those sweeps with filters, as predicate transfer does
      (Yang et al. 2024). In the one-hop baseline, each table is filtered just once by each neighbour.
    experiments: [tpch, tpch-time, three-sites, tpch-join-order, tpch-join-order-time, tpch-correlated]
  - id: systems
    title: Real databases and Spark
    idea: >-
      A reducer goes to where the rows are. For a table in PostgreSQL, JoinLab writes the keys or the filter into a WHERE
      condition, so that the server keeps back the other rows. The links there are real, and the rival is PostgreSQL's own
      wrapper for remote tables, postgres_fdw. On Apache Spark, the same filters and plans act before the shuffle, and the
      rivals are Spark's own plans.
    experiments: [database-peer, database-bytes, database-auto, database-index, database-emulation, spark-cluster, spark]
  - id: speed
    title: Speed
    idea: >-
      A verdict on an algorithm is worth little if its code is slow. So JoinLab races DuckDB and other libraries on the same
      data and threads, and checks every answer. In memory, the clock covers all of a join: sampling, filters, planning,
      partitioning and every pair. From files, it covers the whole process. The strategy auto chooses its reducer and its
      partitioner inside that time. The microbenchmarks, jmh, are run apart, by mvn -Pjmh.
    experiments: [race, race-threads, files, regret, link-overlap, jmh]
  - id: replications
    title: Replications
    idea: >-
      Each published figure is set beside ours, with a test that decides whether they agree. A figure that depends on hardware
      is compared by its shape, such as which method is faster, and not by its value. Several methods were rebuilt from abstracts,
      so a disagreement may be our reconstruction's. The references say what could be read.
    experiments: [track-join, flow-balance, flow-time, hot-node, race-balkesen, published-rates, cuckoo-capacity]

glossary:
  auto: The strategy that samples the tables, and chooses a reducer and a partitioner by a cost model.
  Bloom filter: A bit vector that stands for a set of keys. It passes every key of the set, and a few others.
  Bloom join: A join whose reducer sends a Bloom filter of one table's keys.
  Contender: One of the strategies or rivals that an experiment compares.
  Critical path: The CPU time of the planning plus that of the busiest worker. It models the time with a core for each worker.
  Dense and scattered keys: Dense integers count up from 1. Scattered ones are spread over all values of their width.
  Emulated: Links and unequal worker speeds are imitated within one JVM. Every message is really encoded, counted, paced and decoded.
  equalized: JoinLab's partitioner. It balances both inputs and the output, and cuts hot keys where it must.
  False positive: A row that passes a filter although it has no partner.
  Fork: A JVM of its own, in which one contender is timed. Intervals are taken over forks and data sets.
  Geometric mean: The average for ratios, in which twice as fast and half as fast cancel.
  hash: The partitioner that gives each worker an equal range of the hashed keys.
  Histogram method: The partitioner that sets the workers' boundaries from a histogram of the smaller table's hashed keys.
  hot-key: The partitioner that leaves a frequent key's rows where they are, copies its partners to all workers, and hashes the rest.
  Imbalance: The busiest worker's work over its fair share, so 1 is perfect. Work is the rows built on, probed with and produced.
  Indicative: A time from a quick run, on small tables and after a short warm-up.
  LEFT and RIGHT: The two tables of a join. LEFT is the smaller one, unless an experiment says otherwise.
  Lower bound: Shipping only the matching rows, and paying nothing to find them. It is a yardstick, and no algorithm.
  Match rate: The share of RIGHT's rows that have a partner.
  Modelled: Computed by a formula from measurements or settings, and not measured itself.
  Partitioner: The rule that decides which worker joins which rows.
  Reducer: A step that removes rows without a partner before they travel, by sending keys (a semijoin) or a filter (a Bloom join).
  Semijoin: A reducer that sends one table's distinct keys.
  Skew, Zipf: >-
    Skew means that some keys have far more rows than others. Under Zipf's law with exponent z, the key of rank r has rows in
    proportion to 1 / r^z. Zipf 0 is even, and at Zipf 1.25 the hottest key has over a fifth of the rows.
  TPC-H: A decision-support benchmark. We use its tables and the joins of some queries, and these are not TPC-H results.
  Undecided: The 95% interval allows either answer. More forks, or the full size, may settle it.
  Worker: A thread that stands for one machine or core.

# A config's own citation of a work replaces the one here.
references:
  Babb 1979: Babb, 1979. A bit array with one hash as a reducer. Second-hand.
  Bernstein and Chiu; Yannakakis: P. A. Bernstein and D.-M. W. Chiu, 1981, and M. Yannakakis, VLDB 1981. The full reducer for tree queries. Second-hand.
  Bernstein et al. 1981: >-
    P. A. Bernstein, N. Goodman, E. Wong, C. L. Reeve and J. B. Rothnie Jr. Query Processing in a System for Distributed
    Databases (SDD-1). ACM Transactions on Database Systems 6(4), 602–625, 1981. Abstract; the planner is second-hand.
  Bloom 1970: B. H. Bloom. Space/Time Trade-offs in Hash Coding with Allowable Errors. Communications of the ACM 13(7), 1970. Second-hand.
  DeWitt et al. 1992: DeWitt et al., VLDB 1992. Virtual processors. Second-hand.
  Fan et al. 2014: "B. Fan, D. G. Andersen, M. Kaminsky and M. D. Mitzenmacher. Cuckoo Filter: Practically Better Than Bloom. CoNEXT 2014."
  Graf and Lemire 2022: "T. M. Graf and D. Lemire. Binary Fuse Filters: Fast and Smaller Than Xor Filters. 2022. Abstract."
  Gray et al. 1994: J. Gray et al. Quickly Generating Billion-Record Synthetic Databases. SIGMOD 1994. Second-hand.
  Mackert and Lohman 1986: Mackert and Lohman, VLDB 1986. The Bloom join. Second-hand.
  Park et al. 1997: U. K. Park, H. K. Choi and T. G. Kim, 1997. The histogram-equalized join. Abstract.
  Putze et al. 2009: F. Putze, P. Sanders and J. Singler, 2009. Blocked Bloom filters. Second-hand.
  Rödiger et al. 2016: W. Rödiger, S. Idicula, A. Kemper and T. Neumann, ICDE 2016. Flow-Join. Abstract.
  Xu et al. 2008: Y. Xu, P. Kostamaa, X. Zhou and L. Chen, SIGMOD 2008. Hot keys in parallel joins. Second-hand.
  Yang et al. 2024: Yang et al., CIDR 2024. Predicate transfer. Second-hand.
