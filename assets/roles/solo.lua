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

role "grenadier" {
  set = "solo",
  permit = "throw",
  priority = 80,
  quota = most(1, side.fighting / 6),
  holder_bonus = 1,
  needs = all(me.grenades, me.enemies, me.can_throw),
  hand_back = { { "nothing worth a grenade", no(me.can_throw) } },
  tree = first { say("flash", use("flash")), say("frag", use("frag")), say("fire", use("fire")) },
}

role "healer" {
  set = "solo",
  badge = "+",
  priority = 70,
  quota = most(1, side.fighting / 3),
  committed = true,
  holder_bonus = 1,
  needs = all(carries("medkit"), below(me.to_fallen, 10), no(me.shots)),
  hand_back = { { "nobody is left to get up", any(at_least(me.to_fallen, 14), no(carries("medkit"))) } },
  tree = pick_ally { where = it.down, score = 0 - it.walk, when("he has no shot", any(me.reviving, no(me.shots)), aid()) },
}
