header: An edit makes links suspect
level: 4
text: |
  Editing an item's text, limit, table or parents shall make its links suspect and fail the build, until
  trace --accept records a review. Accepting shall change only the stamps.
rationale: |
  Evidence and derived requirements that served the old wording may not serve the new.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: 5sZwdCMjWPrN6Jj7_E99Brgtk3MxgijzqRVRDI5CIQc=
