header: Simulated fires obey physics
level: 1
text: |
  A simulated fire shall add the light that Planck's law gives, on its true footprint, and the imager shall
  shift, saturate or fold it as its settings say.
rationale: |
  Injected and simulated evidence is judged against that footprint, and is only as good as that light.
links:
- MLSR1: 315riaXsuszpV9JJ3UNNDqj2Vt6budjYapMNPD1ogLw=
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
reviewed: MHon95JMYbzZyOah6HypT-iqHiYyx20E9Y3Qw3-sthA=
