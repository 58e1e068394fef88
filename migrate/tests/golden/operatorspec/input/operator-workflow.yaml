apiVersion: operatorspec.io/v0.1
metadata:
  name: backup-drill
  title: Backup drill
  description: Prove that last night's backup restores.
  conformance: {profile: portable}
state:
  files:
    workflowGuide: guide.md
    status: status.md
evidenceEvents:
  - {id: e1, type: tool-run, decision: none}
budget: 2h
