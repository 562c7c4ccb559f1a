-- Keeps away from the enemy, and treats the most hurt ally. Takes whoever the other stances leave.
role "healer" {
  group = "stance",
  priority = 70,
  quota = most(side.fighting - share(35) - share(45), least(1, side.fighting / 3)),
  tenure = 4,
  holder_bonus = 25,
  needs = all(carries("medkit"), at_least(me.allies_wounds, 2), no(holds("attacker"))),
  fitness = 30 * carries("medkit") + least(me.nearest_enemy, 10) - 10 * me.shots,
  hand_back = {
    { "no medkits left", no(carries("medkit")) },
    { "an enemy has reached him", at_most(me.nearest_enemy, 2) },
    { "nobody is hurt", below(me.allies_wounds, 2) },
  },
  tree = pick_ally {
    where = all(at_least(it.wounds, 2), no(it.is_me)),
    score = 10 * it.wounds - it.walk,
    first {
      when("a colleague is hurt and near", at_most(it.walk, 3), say("healing", aid())),
      sequence {
        take_position { ally = 50, threat = -20, escape = 30, support = 10, crowd = -5, walk = -10, keep_off = 3 },
        watch(),
      },
    },
  },
}
