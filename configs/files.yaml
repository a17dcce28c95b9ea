title: Files in, answer out
question: How long does a whole process take to join two files, beside DuckDB?
notes: >-
  Each time is that of a whole process, with the start of its JVM, on files in the page cache. DuckDB runs over JDBC,
  straight from the files, without keeping the rows' order. It is credited with the better of its typed reader and its
  all_varchar reader, which is duckdb-text. A case's name gives the size of both files as plain CSV. Every count is
  checked, and every written file is read back. The smaller table has an eighth of the larger's rows, and both have six
  columns unless the case says otherwise.
order: 12
kind: process
timed: true
forks: 2
runs: 7
set: {workers: 2}
contenders:
  joinlab: {}
  duckdb: {peer: duckdb}
sweep:
  case:
    "1 MB, count": {left.rows: 1500, right.rows: 12000}
full:
  contenders:
    duckdb-text: {peer: duckdb-text}
  sweep:
    case:
      "1 MB, count": {left.rows: 1500, right.rows: 12000}
      "10 MB, written": {left.rows: 15000, right.rows: 120000, task: write-csv}
      "270 MB, count": {left.rows: 375000, right.rows: 3000000}
      "270 MB, written": {left.rows: 375000, right.rows: 3000000, task: write-csv}
      "240 MB, text keys, written": {left.rows: 250000, right.rows: 2000000, keys: text, task: write-csv}
      "270 MB, 2% match, written": {left.rows: 375000, right.rows: 3000000, match_rate: 0.02, task: write-csv}
      "1 GB, count": {left.rows: 1400000, right.rows: 11300000}
      "140 MB, composite keys, count": {left.rows: 200000, right.rows: 1600000, keys: composite}
      "120 MB, quoted, written": {left.rows: 150000, right.rows: 1200000, quoted: true, task: write-csv}
      "130 MB, 3 columns, count": {left.rows: 500000, right.rows: 4000000, columns: 3}
      "130 MB, 40 columns, 20% match, written": {left.rows: 25000, right.rows: 200000, columns: 40, match_rate: 0.2, task: write-csv}
      "270 MB, gzip, count": {left.rows: 375000, right.rows: 3000000, format: gzip}
      "270 MB, zstd, 20% match, written": {left.rows: 375000, right.rows: 3000000, format: zstd, match_rate: 0.2, task: write-csv}
      "360 MB, Parquet, count": {left.rows: 500000, right.rows: 4000000, format: parquet}
      "270 MB, Parquet, written": {left.rows: 375000, right.rows: 3000000, format: parquet, task: write-csv}
      "270 MB, Parquet, 2% match, written": {left.rows: 375000, right.rows: 3000000, format: parquet, match_rate: 0.02, task: write-csv}
      "240 MB, Parquet to Parquet, text keys": {left.rows: 250000, right.rows: 2000000, format: parquet, keys: text, task: write-parquet}
      "270 MB, advise": {left.rows: 375000, right.rows: 3000000, task: advise}
      "360 MB, Parquet, advise": {left.rows: 500000, right.rows: 4000000, format: parquet, task: advise}
  skip:
    - {contender: duckdb-text, case: ["360 MB, Parquet, count", "270 MB, Parquet, written", "270 MB, Parquet, 2% match, written", "240 MB, Parquet to Parquet, text keys", "360 MB, Parquet, advise"]}
  claims:
    - text: On plain CSV, JoinLab is twice as fast as DuckDB in the geometric mean of a count, rows written, text keys and few matches.
      target: true
      measured: DuckDB's time ÷ JoinLab's
      test: time_ms[duckdb*] / time_ms[joinlab] >= 2
      where: {case: ["270 MB, count", "270 MB, written", "240 MB, text keys, written", "270 MB, 2% match, written"]}
      per: [case]
      summary: geomean
    - text: On plain CSV files of 100 MB and more, JoinLab is never behind DuckDB.
      target: true
      measured: DuckDB's time ÷ JoinLab's
      test: time_ms[duckdb*] / time_ms[joinlab] >= 1
      where: {format: csv, task: "!= advise", input_bytes: ">= 100MB"}
      per: [case]
    - text: On Parquet and compressed CSV, JoinLab is never behind DuckDB.
      target: true
      measured: DuckDB's time ÷ JoinLab's
      test: time_ms[duckdb*] / time_ms[joinlab] >= 1
      where: {format: "!= csv", task: "!= advise"}
      per: [case]
    - text: The command advise takes no longer than DuckDB takes to find the same facts.
      target: true
      measured: DuckDB's time ÷ JoinLab's
      test: time_ms[duckdb*] / time_ms[joinlab] >= 1
      where: {task: advise}
      per: [case]
figures:
  - name: speed-up
    title: Speed-up over DuckDB, as whole processes
    featured: true
    kind: bars
    where: {contender: joinlab}
    x: case
    y: time_ms[duckdb*] / time_ms
    y_label: DuckDB's time ÷ JoinLab's
    unit: ratio
    reference: 1
    log: [y]
  - name: times
    title: Times of whole processes
    caption: The last column leaves out the start of DuckDB's JVM and the loading of its library.
    kind: table
    where: {contender: joinlab}
    x: case
    y: [input_bytes, "time_ms[joinlab]", "time_ms[duckdb*]", "query_ms[duckdb*]"]
    labels: [Files, JoinLab (ms), DuckDB (ms), DuckDB's query alone (ms)]
findings:
  - name: csv
    text: >-
      From CSV files to the answer, JoinLab's whole process is {speed.mean} as fast as DuckDB's over JDBC, in the geometric mean of a count,
      rows written, text keys and few matches.
    where: {case: ["270 MB, count", "270 MB, written", "240 MB, text keys, written", "270 MB, 2% match, written"]}
    values:
      speed: {value: "time_ms[duckdb*] / time_ms[joinlab]", per: case}
  - name: parquet
    text: On Parquet files, JoinLab is {speed} as fast as DuckDB.
    where: {format: parquet, task: "!= advise"}
    values:
      speed: {value: "time_ms[duckdb*] / time_ms[joinlab]", per: case}
  - name: start
    loss: true
    text: >-
      A whole process includes its start. DuckDB's query alone, without the start of its JVM and library, is quicker than JoinLab's
      whole process {behind}.
    where: {task: "!= advise"}
    values:
      behind: {holds: "query_ms[duckdb*] < time_ms[joinlab]", per: case}
