tactic "hold_exits" {
  postures = { "search", "attack", "defend" },
  score = above(side.enemies, 0) * (30 + side.enemy_closing / 2 + 8 * least(side.enemy_exits, 2) - side.odds / 20) - side.stalemate,
  formation = "exits",
  -- Nobody waits for ever.
  advance = least(100, 4 * most(0, side.stalemate - 60)),
  quotas = { lookout = share(50), marksman = share(60) },
  weights = { attack = -10, threat = -4 },
  learned = "They expect you to come to them, and will wait with rifles on the doors.",
}
