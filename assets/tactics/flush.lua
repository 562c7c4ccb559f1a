-- Grenades go in first, and rifles cover where the enemy will run.
tactic "flush" {
  postures = { "attack", "defend" },
  score = 18 + 20 * above(side.grenades, 0) + 8 * least(side.enemy_still, 5) + side.enemy_cover / 6,
  advance = 65,
  quotas = { grenadier = most(2, side.fighting / 4), marksman = share(15) },
  weights = { cutoff = 50, escape = 65, attack = 20, angle = 15, crowd = -45, ally = -35, walk = 18 },
  learned = "They expect you to hold doorways, and will lead with grenades.",
}
