tactic "flush" {
  postures = { "attack", "defend" },
  score = above(side.grenades, 0) * (25 + 5 * side.enemy_still + side.enemy_cover / 5),
  advance = 50,
  quotas = { grenadier = most(2, side.fighting / 4) },
  weights = { threat = -6 },
  learned = "They expect you to hold doorways, and will lead with grenades.",
}
