header: Outlines are split at the antimeridian
level: 13
text: |
  An outline that crosses 180° of longitude shall be split there into valid parts that keep its area to
  within 1%.
rationale: |
  Unsplit, it would be drawn right round the Earth.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
reviewed: k5we0wlpaLIUjqW_Qk2bWQDMJXeL6HNjJYPUkYIOBC8=
