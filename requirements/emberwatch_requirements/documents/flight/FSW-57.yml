reviewed: Twry6D7zDaal6E_je1vQRaVHPIHrAY0hRVsaIJkcApk=
header: The monitor's memory is small and survives a restart
level: 57
text: |
  What the monitor remembers shall fit in 4 kB however long it runs. Restored from that, or given a new model,
  it shall go on as it would have. Damaged memory shall be refused.
rationale: |
  A power cut or an update must not clear a fault, or raise its event again.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
