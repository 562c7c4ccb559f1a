tactic "regroup" {
  postures = { "withdraw" },
  score = 10,
  formation = "rally",
  advance = least(100, 8 * side.stalemate),
  weights = { station = 20, attack = -10, threat = -10 },
  learned = "They have learned to pull back and make you follow.",
}
