reviewed: eSEzKRx0ICq4nCUpS2N0-7BL64h6FjJ7d6lY4fefUNs=
header: An imager anomaly is one event, and costs reliability
level: 56
text: |
  An imager anomaly shall raise one event that names the likeliest band, and send every alert to review while
  it lasts. A change of landscape, a large fire, or a frame that is dark, empty or tiny shall raise none.
rationale: |
  The ground must learn of a fault once, and must not learn to ignore such events.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
