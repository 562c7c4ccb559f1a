-- Closes in. Anyone with no other stance is a fighter.
role "fighter" {
  group = "stance",
  priority = 50,
  quota = share(45),
  catch_all = true,
  tenure = 8,
  holder_bonus = 25,
  fitness = 8 * me.health + 5 * me.melee - 2 * least(me.nearest_enemy, 15) + me.aggression / 10 + 40 * no(me.range),
  tree = pick_enemy {
    where = at_most(it.age, 12),
    score = 35 * it.locked - 10 * it.walk - 14 * it.age + 12 * it.wounds + 40 * it.stunned + 25 * it.winded,
    when("he has only his hands", equal(me.rounds + me.spare, 0), first { run_to("target"), watch() }),
    when("he has fallen behind", all(above(it.walk, 15), above(side.advance, 20), at_most(me.ahead, 0)),
      say("advancing", go_to("target"))),
    when("the enemy has gone to ground",
      all(side.advance, above(me.ticks_without_shot, 23 - side.advance / 8), below(it.throng, 4)),
      say("advancing", go_to("target"))),
    when("a fighter wants a close shot that cannot be ducked, from where he can duck himself", 1, take_position {
      shot = 22, trap = 60, cutoff = 16, angle = 30, attack = 45, range = 10, ideal_range = 3,
      escape = 70, pinned = -90, threat = -13, crowd = -55, station = 12, walk = -7, by_tactic = true,
    }),
    watch(),
  },
}
