-- Half step forward while half stand, by turns. For crossing ground under fire.
tactic "bound" {
  postures = { "attack" },
  score = 22 + 2 * least(side.distance, 12) + side.threat / 10 - 30 * below(side.fighting, 2) - 60 * side.squad_coming,
  formation = "bounds",
  advance = 45,
  weights = { station = 18, attack = 25, trap = 40, escape = 30, pinned = -40, cover = 12, crowd = -25 },
  intent = "advance by turns under cover",
}
