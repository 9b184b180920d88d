header: Fires are identified
level: 3
kind: safety
identified_share: 95%
judged: true
text: |
  Of the visible active fires that the instrument images in the area of interest, the service shall identify
  at least {identified_share}.
rationale: |
  The services can respond only to fires that are identified.
source: |
  ACTIONS demonstrator project, "2.2.1.2 Defining understanding requirements", REQ-SAFE-ER-3.
links:
- HAZ-1: AR71FW9EEPvnHyvaGVRt-lk1zvVPND17aYCD2KDHYuA=
reviewed: 0-gpEPnPG2H2b8R3EpWYOd68NvUyTd-JP3e_vKunDl0=
