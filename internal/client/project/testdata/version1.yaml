# A project file of version 1, which every later awstest must read.
version: 1
games:
  part1/cellar.aws: &usual
    win: message:62
    time: 2m                # enough for a proof
    memory: 500MB
    ignore: [xyzzy, plugh]
    follow: restart
    accept:
      - {id: unwinnable-state-00000001, reason: Eating the key is meant to be fatal}
      - id: hidden-rule-00000002
  attic.aws:
    <<: *usual
    win: "text:You have won: well done"
