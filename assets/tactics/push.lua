tactic "push" {
  postures = { "search", "attack", "defend" },
  score = 30 + side.odds / 10 + side.stalemate,
  advance = 100,
  quotas = { marksman = share(15), fighter = share(80) },
  weights = { attack = 15, threat = 5 },
  learned = "They have learned that you give way when pushed, and will come straight at you.",
}
