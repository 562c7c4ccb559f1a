-- Rifles on the ways out, and let the enemy come.
tactic "hold_exits" {
  postures = { "search", "attack", "defend" },
  -- Waiting gives a rifleman the first move, but a pistol has to come within its short reach.
  score = above(side.enemies, 0) * (31 - 10 * no(side.skirmish) + side.enemy_closing / 4 + 5 * least(side.enemy_exits, 2))
    - side.stalemate / 3 - 60 * side.squad_coming,
  formation = "exits",
  -- Nobody waits for ever.
  advance = least(100, 4 * most(0, side.stalemate - 25)),
  quotas = { lookout = share(20) },
  weights = { shot = 20, trap = 50, escape = 30, attack = 15, crowd = -25, walk = -10 },
  intent = "wait with rifles on the doors",
}
