tactic "pincer" {
  postures = { "search", "attack", "defend" },
  score = 15 + side.enemy_cover / 3 + 4 * least(side.fighting, 5) + side.stalemate - 40 * below(side.fighting, 2),
  formation = "flanks",
  advance = 60,
  quotas = { flanker = share(50) },
  weights = { angle = 15 },
  learned = "They expect you to hug corners and cover, and will come round both sides.",
}
