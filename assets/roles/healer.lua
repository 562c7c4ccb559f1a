-- Carries the squad's medkits, stays behind the attackers, and gets the fallen up. That takes him two ticks, and a wound
-- sets him back, so he kneels where the fewest can see him.
role "healer" {
  badge = "+",
  group = "stance",
  priority = 85,
  per_squad = true,
  at_ease = true,
  holder_bonus = 1000,
  needs = all(no(side.intruding), no(is("commands")), any(me.range, carries("medkit")), below(to_kit("healer"), 15),
    any(at_least(team.size, 3), all(carries("medkit"), me.hostile), to_kit("healer"))),
  fitness = term("medkits", 50 * carries("medkit")) - term("walk", 6 * to_kit("healer")) + term("caution", me.caution / 10)
    + term("health", 4 * me.health),
  hand_back = {
    { "no medkits left", at_least(to_kit("healer"), 25) },
    { "the fight is over", no(any(team.size, me.hostile)) },
  },
  tree = when("he has an officer to keep him to his job", no(team.scattered), first {
    say("taking_medkits", take_kit()),
    pick_ally {
      where = all(it.down, at_least(it.ticks_left, it.walk / 2 + 2)),
      score = 0 - it.walk - 6 * it.exposed - 50 * below(it.ticks_left, it.walk + 3),
      when("a colleague is bleeding", 1, say("reviving", aid())),
    },
    pick_ally {
      where = all(at_least(it.wounds, 3), no(it.down), at_most(it.walk, 3), no(it.exposed)),
      score = it.wounds - it.walk,
      when("a colleague is hurt, and out of the line of fire", above(carries("medkit"), 2), say("healing", aid())),
    },
    when("he keeps behind the attackers", all(me.hostile, at_most(it.age, 12), above(team.size, 2)), first {
      when("he has fallen behind", all(above(it.walk, 13), below(me.ahead, -3)), run_to("target")),
      take_position { threat = -90, kill_zone = -60, attack = 40, shot = 50, crowd = -20, walk = -8, keep_off = 4 },
    }),
  }),
}
