-- Half step forward while half stand, by turns. For crossing ground under fire.
tactic "bound" {
  postures = { "attack" },
  score = 23 + 2 * least(side.distance, 12) + side.threat / 10 - 30 * below(side.fighting, 2),
  formation = "bounds",
  advance = 45,
  quotas = { marksman = share(10) },
  weights = { station = 18, attack = 25, cutoff = 20, escape = 30, cover = 12, crowd = -35, walk = -10 },
  learned = "They expect you to shoot from range, and will advance by turns under cover.",
}
