header: Old evidence shows as stale
level: 8
text: |
  Test results for other code or another model, and a report for other code, another model or other
  requirements, shall show as stale and never as a pass.
rationale: |
  Evidence says nothing of a build that it was not gathered on.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: suA6jnuC_LqYsVExWKGh4gofVybsSa-jIKyApi9TmrQ=
