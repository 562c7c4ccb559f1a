-- Keeps range, with a line onto the enemy or onto the corner that he is behind. With the attack slot he suppresses it.
role "marksman" {
  group = "stance",
  priority = 60,
  per_squad = true,
  at_ease = true,
  holder_bonus = 1000,
  needs = all(any(all(side.intruding, me.hostile), at_least(team.size, 2)), no(is("commands")), above(me.range, 5), above(me.magazine, 1), above(me.rounds + me.spare, 1)),
  fitness = term("lane", 80 * me.can_suppress) + term("rounds", 3 * me.rounds)
    - term("distance", 2 * least(me.nearest_enemy, 30)) + term("caution", me.caution / 10),
  hand_back = {
    { "out of ammunition", equal(me.rounds + me.spare, 0) },
    { "the fight is over", no(any(team.size, me.hostile)) },
  },
  tree = when("he knows of an enemy", all(me.hostile, at_most(it.age, 12)), first {
    when("he has fallen behind", all(above(it.walk, 9), no(me.can_suppress), any(team.size, above(side.advance, 20))),
      run_to("target")),
    when("he has waited long enough for a shot",
      all(side.advance, no(team.holding), above(me.ticks_without_shot, 23 - side.advance / 8), below(it.throng, 3)),
      go_to("target")),
    when("a marksman wants a long line onto the enemy's cover", 1, take_position {
      shot = 80, corner = 40, trap = 30, cutoff = 20, attack = 30, range = 50, ideal_range = 7, keep_off = 2,
      cover = 40, escape = 40, pinned = -80, threat = -30, kill_zone = -100, crowd = -45, station = 12, walk = -5,
      by_tactic = true,
    }),
    watch(),
  }),
}
