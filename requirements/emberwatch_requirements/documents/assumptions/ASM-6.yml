header: How many fires show MLSR1
level: 6
kind: assumption
overshoot_least_fires: 299
text: |
  MLSR1 fails on one violation, and passes with none in at least {overshoot_least_fires} fires.
rationale: |
  MLSR1 allows no exception, which no sample can prove. A clean sample of a set size bounds the rate of
  violations instead.
source: |
  Emberwatch's reading of what the ACTIONS guidance leaves open.
links:
- MLSR1: 315riaXsuszpV9JJ3UNNDqj2Vt6budjYapMNPD1ogLw=
reviewed: DvFG660ZsyN6D0p465hJ28nkNbpBwqsrjwwX6Lqi72A=
