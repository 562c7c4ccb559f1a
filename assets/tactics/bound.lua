tactic "bound" {
  postures = { "attack" },
  score = 20 + 2 * least(side.distance, 14) + side.threat / 5 - 30 * below(side.fighting, 2),
  formation = "bounds",
  advance = 60,
  weights = { station = 25 },
  learned = "They expect you to shoot from range, and will advance by turns under cover.",
}
