header: Fires are located
level: 1
kind: safety
position_m: 200
judged: true
text: |
  The position that the service gives for a visible active fire shall be within {position_m} m of the fire.
rationale: |
  A crew sent to the wrong place both misses the fire and attends a place where there is none.
source: |
  ACTIONS demonstrator project, "2.2.1.2 Defining understanding requirements", REQ-SAFE-ER-1.
links:
- HAZ-1: AR71FW9EEPvnHyvaGVRt-lk1zvVPND17aYCD2KDHYuA=
- HAZ-2: z9tBr3-nPz-RxPx82ylmttbRwUnbpUh2sYv9gFZOlhs=
reviewed: --9oNUJgLUDhqKKAMUy1gPjgawddao8rUSdTCOAISyw=
