header: Limits come from the requirement files
level: 6
text: |
  The verifier shall take each limit from its requirement file and the frames a month from the mission
  profile, so that editing one changes the verdict.
rationale: |
  A copy in the code could go on passing a limit that has been tightened.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- MLSR1: 315riaXsuszpV9JJ3UNNDqj2Vt6budjYapMNPD1ogLw=
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
- FRAME-1: H5GDRI0XcdcjqCjgXbtyzuUw20KmyIkgdCz6NN3_tSw=
- ASM-8: TYCW077wcV4K_gtzV-G-34m7HJOwStcNT1pTbH6ySP4=
reviewed: 1khsyD0X0DNL0driPCh92hJRtaacuBicRIkPjrOHJ1E=
