-- A new role in one file. Try it: hushfire spectate crossroads --mod examples/bodyguard
-- A bodyguard stays beside the most hurt ally, with a line onto the enemy.
role "bodyguard" {
  group = "stance",
  priority = 75,
  quota = 1,
  tenure = 6,
  needs = all(at_least(me.allies_wounds, 2), equal(me.wounds, 0)),
  fitness = 10 * me.rounds + me.caution / 10,
  hand_back = {
    { "nobody needs guarding", below(me.allies_wounds, 2) },
    { "he is hurt himself", above(me.wounds, 0) },
  },
  tree = pick_ally {
    where = all(at_least(it.wounds, 2), no(it.is_me)),
    score = 10 * it.wounds - it.walk,
    when("a hurt colleague needs covering", 1, take_position { ally = 60, shot = 30, escape = 20, walk = -10 }),
  },
}
