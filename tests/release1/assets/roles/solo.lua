-- The baselines' roles. Nobody plans: the slots go first come, first served, under the same cap.
role "attacker" {
  set = "solo",
  permit = "attack",
  priority = 90,
  quota = side.cap,
  holder_bonus = 1,
  needs = any(all(me.rounds, me.shots), me.can_strike),
  hand_back = {
    { "magazine empty", all(equal(me.rounds, 0), no(me.can_strike)) },
    { "no line of fire", all(no(me.shots), no(me.can_strike)) },
  },
  tree = first {
    pick_enemy {
      where = all(it.damage, any(it.armed, it.calling)),
      score = 500 * it.in_my_sights + 15 * it.damage - 10 * it.health - it.distance,
      when("he has a slot and a shot at the weakest", me.rounds, shoot()),
    },
    pick_enemy { where = at_most(it.distance, 2), score = 500 * it.in_my_sights - it.health - 10 * it.distance, strike() },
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
