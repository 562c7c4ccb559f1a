-- Keeps range, from cover, with a line of fire.
role "marksman" {
  group = "stance",
  priority = 60,
  quota = share(35),
  tenure = 8,
  holder_bonus = 25,
  needs = all(me.range, above(me.rounds + me.spare, 0)),
  fitness = 10 * me.range + me.rounds + me.spare + least(me.nearest_enemy, 10) + me.caution / 10,
  hand_back = {
    { "out of ammunition", equal(me.rounds + me.spare, 0) },
    { "an enemy is on top of him", at_most(me.nearest_enemy, 1) },
  },
  tree = when("he knows of an enemy", at_most(it.age, 12), first {
    when("the enemy is out of range", all(above(it.walk, 12), above(side.advance, 20), below(me.ahead, 3)), go_to("target")),
    take_position {
      shot = 45, threat = -22, escape = 55, cover = 15, range = 12, crowd = -15, support = 4, attack = 8,
      station = 15, walk = -22, ideal_range = 7, keep_off = 2,
    },
    when("he has waited long enough for a shot", above(me.ticks_without_shot, 24 - side.advance / 5), go_to("target")),
    watch(),
  }),
}
