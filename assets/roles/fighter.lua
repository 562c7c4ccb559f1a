-- Closes in. Anyone with no other stance is a fighter.
role "fighter" {
  group = "stance",
  priority = 50,
  quota = share(45),
  catch_all = true,
  tenure = 8,
  holder_bonus = 25,
  fitness = 8 * me.health + 5 * me.melee - 2 * least(me.nearest_enemy, 15) + me.aggression / 10 + 40 * no(me.range),
  tree = when("he knows of an enemy", at_most(it.age, 12), first {
    when("he has only his hands", equal(me.rounds + me.spare, 0), first { run_to("target"), watch() }),
    when("the enemy is out of range", all(above(it.walk, 14), above(side.advance, 20), below(me.ahead, 2)),
      say("advancing", go_to("target"))),
    when("the enemy has gone to ground", all(side.advance, above(me.ticks_without_shot, 21 - side.advance / 8)),
      say("advancing", go_to("target"))),
    when("a fighter wants a close shot, a step from cover", 1, sequence {
      take_position {
        shot = 28, escape = 66, cutoff = 10, threat = -20, crowd = -50,
        attack = 40, range = 4, ideal_range = 3, station = 27, walk = -14,
      },
      watch(),
    }),
    watch(),
  }),
}
