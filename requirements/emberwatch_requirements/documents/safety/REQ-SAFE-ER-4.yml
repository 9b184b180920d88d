header: False alarms are rare
level: 4
kind: safety
judged: true
text: |
  The service shall report fires that do not exist no more often than the fire alert service now in use.
rationale: |
  False alarms divert crews, and teach operators to ignore true ones. The only number given for this is
  MLSR3's.
source: |
  ACTIONS demonstrator project, "2.2.1.2 Defining understanding requirements", REQ-SAFE-ER-4.
links:
- HAZ-2: z9tBr3-nPz-RxPx82ylmttbRwUnbpUh2sYv9gFZOlhs=
reviewed: 0fixOXQuF_ruS5CFEeG4yxmA7LaWNQ10F-0N22arvHY=
