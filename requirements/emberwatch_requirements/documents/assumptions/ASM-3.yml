header: A constellation watches the region
level: 3
kind: assumption
text: |
  Enough satellites are in orbit to image the area of interest at short intervals.
rationale: |
  The wait for a pass is most of the time to an alert, so no requirement on the model derives from
  REQ-SAFE-ER-2.
source: |
  ACTIONS demonstrator project, "2.2.1.2 Defining understanding requirements", operational scenarios.
links:
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
reviewed: ueiLDjAnR1W8o7s2R3UvSmuX59NK4Lfw56dPpzlEH_M=
