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
    when("the enemy is out of range", all(above(it.walk, 10), above(side.advance, 20), below(me.ahead, 3)),
      say("advancing", go_to("target"))),
    when("the enemy has gone to ground", above(me.ticks_without_shot, 14 - side.advance / 8),
      say("advancing", go_to("target"))),
    take_position {
      shot = 45, threat = -20, escape = 50, cover = 10, range = 10, crowd = -15, angle = 12, attack = 14,
      station = 25, walk = -22, ideal_range = 4,
    },
    watch(),
  }),
}
