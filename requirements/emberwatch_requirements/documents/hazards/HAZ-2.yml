header: Crews are sent to no fire
level: 2
kind: hazard
text: |
  The emergency services are sent to a place where nothing is burning, and are not there for a real
  emergency.
source: |
  ACTIONS demonstrator project, "2.2.1.2 Defining understanding requirements", the second hazard.
links: []
reviewed: z9tBr3-nPz-RxPx82ylmttbRwUnbpUh2sYv9gFZOlhs=
