title: Three sites
question: Which plan sends the fewest bytes in the example of employees and departments from Elmasri and Navathe's textbook, Fundamentals of Database Systems?
notes: >
  EMPLOYEE, 10,000 rows of 100 bytes, is at site 1, and DEPARTMENT, 100 rows of 35 bytes, at site 2.
  Q lists each employee's department, and Q' each department's manager. New York is Q for the five
  departments located there. The plans marked "whole" ship rows unprojected, as the
  textbook's first three do. trace.csv holds every step, estimated beside actual.
order: 69
kind: query
workload:
  result_at: 3
  tables:
    - name: employee
      site: 1
      sql: >
        SELECT rpad('First' || i, 15, ' ') AS fname, rpad('Last' || i, 15, ' ') AS lname,
               (100000000 + i)::VARCHAR AS ssn, (i % 100 + 1)::INTEGER AS dno,
               rpad('Address ' || i, 57, ' ') AS other
        FROM range(10000) AS rows(i)
    - name: department
      site: 2
      sql: >
        SELECT rpad('Dept' || i, 10, ' ') AS dname,
               (i + 1)::INTEGER AS dnumber, (100000000 + 101 * i)::VARCHAR AS mgr_ssn,
               rpad(if(i % 20 = 0, 'New York', 'Houston'), 12, ' ') AS location
        FROM range(100) AS rows(i)
  queries:
    - name: Q
      select: [employee.fname, employee.lname, department.dname]
      joins: [employee.dno = department.dnumber]
    - name: Q'
      select: [employee.fname, employee.lname, department.dname]
      joins: [employee.ssn = department.mgr_ssn]
    - name: New York
      select: [employee.fname, employee.lname, department.dname]
      joins: [employee.dno = department.dnumber]
      where: {department: "trim(location) = 'New York'"}
set: {key-set: plain, workers: 1}
contenders:
  ship-all-whole: {plan: ship-all, project: false}
  at-department-whole: {plan: join-at, at: department, project: false}
  at-employee-whole: {plan: join-at, at: employee, project: false}
  ship-all: {plan: ship-all}
  at-department: {plan: join-at, at: department}
  at-employee: {plan: join-at, at: employee}
  semijoin: {plan: semijoin}
  sdd-1: {plan: sdd-1}
  full-reducer: {plan: full-reducer}
  one-hop: {plan: one-hop}
  bloom-transfer: {plan: bloom-transfer}
sweep:
  query: [Q, "Q'", New York]
  result-at: [3, 2]
figures:
  - name: bytes-to-site-3
    title: Data sent when site 3 wants the result
    kind: bars
    x: contender
    series: query
    y: reducer_bytes + row_bytes
    y_label: Keys, filters and rows sent
    unit: bytes
    where: {result_at: 3}
    log: [y]
  - name: bytes-to-site-2
    title: Data sent when site 2 wants the result
    kind: bars
    x: contender
    series: query
    y: reducer_bytes + row_bytes
    y_label: Keys, filters and rows sent
    unit: bytes
    where: {result_at: 2}
    log: [y]
claims:
  - text: Shipping both tables whole to site 3 takes Elmasri and Navathe's 1,003,500 bytes for Q.
    test: reducer_bytes + row_bytes == 1003500
    where: {contender: ship-all-whole, query: "Q", result_at: 3}
    replicates:
      paper: Elmasri and Navathe
      citation: >-
        R. Elmasri and S. B. Navathe. Fundamentals of Database Systems. Example of query processing in distributed
        databases, second-hand.
      figure: 1,003,500 bytes (second-hand)
      unit: bytes
  - text: Shipping both tables whole to site 3 takes Elmasri and Navathe's 1,003,500 bytes for Q'.
    test: reducer_bytes + row_bytes == 1003500
    where: {contender: ship-all-whole, query: "Q'", result_at: 3}
  - text: Shipping EMPLOYEE whole to site 2, and the result to site 3, takes Elmasri and Navathe's 1,400,000 bytes for Q.
    test: reducer_bytes + row_bytes == 1400000
    where: {contender: at-department-whole, query: "Q", result_at: 3}
    replicates:
      paper: Elmasri and Navathe
      figure: 1,400,000 bytes (second-hand)
      unit: bytes
  - text: Shipping EMPLOYEE whole to site 2, and the result to site 3, takes Elmasri and Navathe's 1,004,000 bytes for Q'.
    test: reducer_bytes + row_bytes == 1004000
    where: {contender: at-department-whole, query: "Q'", result_at: 3}
  - text: Shipping DEPARTMENT whole to site 1, and the result to site 3, takes Elmasri and Navathe's 403,500 bytes for Q.
    test: reducer_bytes + row_bytes == 403500
    where: {contender: at-employee-whole, query: "Q", result_at: 3}
    replicates:
      paper: Elmasri and Navathe
      figure: 403,500 bytes (second-hand)
      unit: bytes
  - text: Shipping DEPARTMENT whole to site 1, and the result to site 3, takes Elmasri and Navathe's 7,500 bytes for Q'.
    test: reducer_bytes + row_bytes == 7500
    where: {contender: at-employee-whole, query: "Q'", result_at: 3}
  - text: The semijoin for site 2 takes Elmasri and Navathe's 340,400 bytes for Q.
    test: reducer_bytes + row_bytes == 340400
    where: {contender: semijoin, query: "Q", result_at: 2}
    replicates:
      paper: Elmasri and Navathe
      figure: 400 + 340,000 bytes (second-hand)
      unit: bytes
  - text: The semijoin for site 2 takes Elmasri and Navathe's 4,800 bytes for Q'.
    test: reducer_bytes + row_bytes == 4800
    where: {contender: semijoin, query: "Q'", result_at: 2}
    replicates:
      paper: Elmasri and Navathe
      figure: 900 + 3,900 bytes (second-hand)
      unit: bytes
  - text: A semijoin sends less than shipping the projected tables.
    test: bytes_sent[semijoin] < bytes_sent[ship-all]
    per: [result_at, query]
findings:
  - name: textbook
    text: >-
      In the example of Elmasri and Navathe's textbook, listing each department's manager takes {whole} if both tables go whole to a
      third site. A semijoin takes {semijoin} if the departments' site wants the result.
    where: {query: "Q'"}
    values:
      whole: {value: reducer_bytes + row_bytes, unit: bytes, where: {contender: ship-all-whole, result_at: 3}}
      semijoin: {value: reducer_bytes + row_bytes, unit: bytes, where: {contender: semijoin, result_at: 2}}
