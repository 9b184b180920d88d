reviewed: iwehtCfo-Q8Ng9_NpWEE7oL0N_tHl-6JQL84eJ8Qup0=
header: An outline survives the link
level: 44
text: |
  The outline that the ground decodes shall hold the alert's pixels, and lie within a metre of the
  detector's for a fire up to 60 km across.
rationale: |
  Crews and incidents are placed by the outline.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
