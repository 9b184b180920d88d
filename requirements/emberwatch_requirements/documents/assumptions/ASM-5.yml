header: How overshoot is measured
level: 5
kind: assumption
text: |
  Overshoot is the Euclidean distance from a mask pixel's centre to the nearest pixel of real fire, and must
  be strictly under MLSR1's limit. A group of mask pixels that comes within the limit of a fire belongs to
  it, and one pixel of that group beyond the limit is a violation. A group near no fire is a false alarm,
  even in a frame that has a fire.
rationale: |
  MLSR1 names no metric. The strictest reading would fail it on any false alarm, so their count is shown
  beside it.
source: |
  Emberwatch's reading of what the ACTIONS guidance leaves open.
links:
- MLSR1: 315riaXsuszpV9JJ3UNNDqj2Vt6budjYapMNPD1ogLw=
reviewed: QPzOyjhyrrUUvNifkS5tdVDzEXVYeLzXCjq3GT1jXRs=
