-- Some keep the enemy busy while others go round his cover.
tactic "pincer" {
  postures = { "search", "attack", "defend" },
  score = 30 + side.enemy_cover / 4 + 2 * least(side.enemy_still, 5) + side.stalemate / 8
    - 30 * below(side.fighting, 3),
  formation = "flanks",
  advance = 90,
  quotas = { flanker = share(25), marksman = share(16) },
  weights = { attack = 25, angle = 25, cutoff = 30, escape = 30, cover = -10, ally = -20, crowd = -35 },
  learned = "They expect you to hug corners and cover, and will come round both sides.",
}
