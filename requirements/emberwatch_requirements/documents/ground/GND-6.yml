header: An operator can reject a false alarm
level: 6
text: |
  The console shall let a named operator confirm or reject each held alert, log the decision, and issue a
  CAP Cancel for one already sent.
rationale: |
  Review lowers the false alarms only if a decision reaches the services.
links:
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: VjPep2S5CwoWtAlXDNhUqM0NYTsPDGuzbw2umbfGSh0=
