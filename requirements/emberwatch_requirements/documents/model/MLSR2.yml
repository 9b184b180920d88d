header: Fires that meet the Schroeder conditions are found
level: 2
found_share: 95%
judged: true
text: |
  The detector shall find at least {found_share} of the real fires that meet the Schroeder conditions.
rationale: |
  Those conditions are the accepted threshold of an active fire in Landsat 8 imagery, so they say which
  fires are visible.
source: |
  ACTIONS demonstrator project, "2.2.1.2 Defining understanding requirements", MLSR2. The conditions are
  from Schroeder et al. 2016, doi:10.1016/j.rse.2015.08.032.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
reviewed: OH7gqMbeKjHHuaT2Jl-KX5Gsi34zmpEe9LnCPWB67bw=
