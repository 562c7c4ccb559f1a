tactic "regroup" {
  postures = { "withdraw" },
  score = 10,
  formation = "rally",
  advance = least(100, 8 * side.stalemate),
  spacing = 0,
  weights = { station = 20, attack = -10, threat = -10 },
  intent = "pull back and make you follow",
}
