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
    when("the enemy is out of range", all(above(it.walk, 10), no(me.shots), above(side.advance, 20), below(me.ahead, 4)),
      go_to("target")),
    when("he has waited long enough for a shot", all(side.advance, above(me.ticks_without_shot, 32 - side.advance / 5)),
      go_to("target")),
    when("a marksman wants a long shot from cover", 1, sequence {
      take_position {
        shot = 17, escape = 52, cutoff = 44, crowd = -14, cover = 40, support = 10, ally = -15,
        attack = 22, range = 26, ideal_range = 7, keep_off = 2, station = 21, walk = -4, within = 4,
      },
      watch(),
    }),
    watch(),
  }),
}
