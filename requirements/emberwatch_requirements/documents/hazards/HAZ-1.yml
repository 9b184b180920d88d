header: A fire is missed
level: 1
kind: hazard
text: |
  A fire burns and the emergency services do not reach it, because they were not told, were told late, or
  were sent to the wrong place.
source: |
  ACTIONS demonstrator project, "2.2.1.2 Defining understanding requirements", the first hazard.
links: []
reviewed: AR71FW9EEPvnHyvaGVRt-lk1zvVPND17aYCD2KDHYuA=
