# A project file of version 1 with the settings that version1.yaml lacks. Every later awstest must read it.
version: 1
games:
  cellar.aws:
    walkthrough: solutions/cellar.txt
    aws2c: -m -c -3
    fail-on: [dead-rule, hidden-rule]
    names: {score: counter 123, door open: marker 11}
    accept:
      - id: unwinnable-state-00000001
        rooms: [3, well]
        for: [object 4]
        reason: The well is meant to swallow the key
  attic.aws:
    aws2c:                  # compiled with no options
    fail-on: warning
