-- Keeps range, from cover, with a line onto the enemy and onto where he would duck to.
role "marksman" {
  group = "stance",
  priority = 60,
  quota = share(35),
  tenure = 4,
  holder_bonus = 25,
  needs = all(me.range, above(me.rounds + me.spare, 0)),
  -- Range is the place for the hurt, and for those with no breath left to duck with.
  fitness = 10 * me.range + me.rounds + me.spare + 2 * least(me.nearest_enemy, 10) + me.caution / 10
    + 10 * me.wounds - 25 * me.sprints,
  hand_back = {
    { "out of ammunition", equal(me.rounds + me.spare, 0) },
    { "an enemy is on top of him", at_most(me.nearest_enemy, 1) },
  },
  tree = when("he knows of an enemy", at_most(it.age, 12), first {
    when("he has fallen behind", all(above(it.walk, 14), above(side.advance, 20), at_most(me.ahead, 1)), go_to("target")),
    when("he has waited long enough for a shot",
      all(side.advance, above(me.ticks_without_shot, 23 - side.advance / 8), below(it.throng, 3)),
      go_to("target")),
    when("a marksman wants a long shot from cover", 1, take_position {
      shot = 25, trap = 60, cutoff = 40, angle = 30, attack = 30, range = 40, ideal_range = 7, keep_off = 2,
      cover = 50, escape = 90, pinned = -160, threat = -13, crowd = -55, support = 10, station = 12, walk = -5,
      by_tactic = true,
    }),
    watch(),
  }),
}
