-- Everyone closes at once. Good with the odds, and against a side that has split up.
tactic "push" {
  postures = { "search", "attack", "defend" },
  score = 34 + side.odds / 16 + side.enemy_spread + side.stalemate / 8,
  advance = 100,
  quotas = { marksman = share(10), fighter = share(80), grenadier = most(2, side.fighting / 6) },
  weights = { attack = 60, angle = 35, cutoff = 17, escape = 15, threat = 17, crowd = -32, cover = -20, walk = -20 },
  learned = "They have learned that you give way when pushed, and will come straight at you.",
}
