-- Everyone closes at once. Good with the odds, and against a side that has split up.
tactic "push" {
  postures = { "search", "attack", "defend" },
  score = 25 + side.odds / 12 + side.enemy_spread + side.stalemate / 8,
  spacing = 4,
  quotas = { flanker = share(90), marksman = 0, fighter = share(100) },
  weights = { attack = 65, trap = 80, shot = 30, threat = 8 },
  intent = "come straight at you",
}
