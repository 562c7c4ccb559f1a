tactic "regroup" {
  postures = { "withdraw" },
  score = 10,
  formation = "rally",
  advance = least(100, 8 * side.stalemate),
  spacing = 0,
  weights = { station = 20, attack = -10, threat = -10 },
  steps = { { "fall back", hold = true, limit = 30, say = { "breaking" } } },
  intent = "pull back and make you follow",
}
