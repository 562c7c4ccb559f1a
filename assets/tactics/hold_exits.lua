-- Rifles on the ways out, and let the enemy come.
tactic "hold_exits" {
  postures = { "search", "attack", "defend" },
  score = above(side.enemies, 0) * (41 + side.enemy_closing / 3 + 3 * least(side.enemy_exits, 2)) - side.stalemate / 3,
  formation = "exits",
  -- Nobody waits for ever.
  advance = least(100, 4 * most(0, side.stalemate - 25)),
  quotas = { lookout = share(20), marksman = share(65), grenadier = most(3, side.fighting / 6) },
  weights = { shot = 28, cutoff = 30, escape = 40, attack = 22, range = -14, threat = 16, crowd = -50, walk = -20 },
  learned = "They expect you to come to them, and will wait with rifles on the doors.",
}
