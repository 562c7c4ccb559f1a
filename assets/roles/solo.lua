-- The baselines' roles. Nobody plans: the slots go first come, first served, under the same cap.
role "attacker" {
  set = "solo",
  permit = "attack",
  priority = 90,
  quota = side.cap,
  holder_bonus = 1,
  needs = any(all(me.rounds, me.shots), me.can_strike, me.can_rush, me.can_suppress),
  hand_back = {
    { "magazine empty", all(equal(me.rounds, 0), no(me.can_strike), no(me.can_rush)) },
    { "no line of fire", no(any(me.shots, me.can_strike, me.can_rush, me.can_suppress)) },
  },
  tree = first {
    pick_enemy { where = any(it.pinned, it.reloading), score = 0 - it.walk, rush() },
    pick_enemy {
      where = all(it.damage, any(it.armed, it.calling)),
      score = 15 * it.damage - 10 * it.health - it.distance,
      when("he has a slot and a shot at the weakest", all(me.rounds, no(me.pinned)), shoot()),
    },
    pick_enemy { where = at_most(it.distance, 2), score = 0 - it.health - 10 * it.distance, strike() },
    when("the enemy has just ducked out of sight", all(at_most(it.age, 4), no(me.pinned)), suppress()),
  },
}

-- A baseline's squads are issued the same kit. Its carriers fight like everyone else, and use it when they can.
role "grenadier" {
  set = "solo",
  permit = "throw",
  group = "kit",
  priority = 95,
  per_squad = true,
  at_ease = true,
  holder_bonus = 1000,
  needs = all(no(side.intruding),
    any(all(me.grenades, me.hostile), all(me.range, no(is("commands")), at_least(team.size, 2), below(to_kit("grenadier"), 6)))),
  fitness = 50 * me.grenades,
  hand_back = { { "no grenades left", all(no(me.grenades), at_least(to_kit("grenadier"), 12)) } },
  tree = when("he is in a fight", me.hostile, first {
    when("he has no shot", no(me.shots), take_kit()),
    say("flash", use("flash")),
    say("frag", first { use("impact"), use("frag") }),
    say("fire", use("fire")),
  }),
}

role "healer" {
  set = "solo",
  badge = "+",
  group = "kit",
  priority = 70,
  per_squad = true,
  at_ease = true,
  holder_bonus = 1000,
  needs = all(no(side.intruding),
    any(all(carries("medkit"), me.hostile), all(me.range, no(is("commands")), at_least(team.size, 3), below(to_kit("healer"), 6)))),
  fitness = 50 * carries("medkit"),
  hand_back = { { "no medkits left", at_least(to_kit("healer"), 12) } },
  tree = when("he has no shot", any(me.reviving, no(me.shots)), first {
    take_kit(),
    pick_ally { where = all(it.down, below(it.walk, 14)), score = 0 - it.walk, aid() },
  }),
}
