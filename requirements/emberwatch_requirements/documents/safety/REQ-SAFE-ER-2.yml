header: Services are told in time
level: 2
kind: safety
notification_h: 3
judged: true
text: |
  The emergency services shall be told of a visible active fire no later than {notification_h} hours after
  it starts.
rationale: |
  A fire reported late has done the harm of a missed one. This belongs to the whole system, so no test of
  the model can show it.
source: |
  ACTIONS demonstrator project, "2.2.1.2 Defining understanding requirements", REQ-SAFE-ER-2.
links:
- HAZ-1: AR71FW9EEPvnHyvaGVRt-lk1zvVPND17aYCD2KDHYuA=
reviewed: 1jzZ5YDMrR6-0TyqxXX7x8qOIgmJF4xTv5HHdpaWWn8=
