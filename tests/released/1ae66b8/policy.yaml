tolerances:
  unclaimed_edge: 10
rules:
  low-return: note
waivers:
  - site: Slate Quay
    rule: rtp-below-claim
    reason: Known when the check was adopted
    bets:
      - {target: 2.00, multipliers: [2.00], rtp: 97.020000%}
