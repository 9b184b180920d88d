header: A gap in the trace fails the build
level: 5
text: |
  The build shall fail on a test with no link, an unknown ID, a requirement with no path to a safety
  requirement, or a leaf requirement with no evidence.
rationale: |
  Each is a part of the argument that is missing, and would otherwise go unseen.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: jlV9OwW3GOoWKYXQYU_-pforQ4dHp1w873p0gQ3g9qU=
