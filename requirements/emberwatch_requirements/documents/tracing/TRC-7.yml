header: A failure rolls up to the hazard
level: 7
text: |
  A failed test or a current verdict of fail shall show on every requirement and hazard above it, and fail
  the build. An insufficient verdict shall never show as a pass, and each verdict shall have its grade
  beside it.
rationale: |
  An assessor reads from the hazards down, and must not find a pass above a failure.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: cL9grde3wp81FsdSDFMUXCvxDD5yN3nU7YeTkRN2sfU=
