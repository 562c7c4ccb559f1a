-- Treats the most hurt ally near him, and otherwise keeps away from the enemy. One with a single medkit is more use
-- shooting than walking, so he is not called from far off.
local reach = 5 * carries("medkit")

role "healer" {
  group = "stance",
  priority = 85,
  quota = most(1, side.fighting / 2),
  tenure = 2,
  holder_bonus = 25,
  needs = no(me.aiming),
  fitness = 30 * carries("medkit") + 3 * least(me.nearest_enemy, 10) - 12 * me.shots - 4 * me.to_patient,
  hand_back = {
    { "no medkits left", no(carries("medkit")) },
    { "an enemy has reached him", at_most(me.nearest_enemy, 1) },
    { "nobody near him is hurt", at_least(me.to_patient, reach) },
  },
  tree = pick_ally {
    where = all(at_least(it.wounds, 2), no(it.is_me), below(it.walk, reach)),
    score = 10 * it.wounds - it.walk,
    when("a colleague is hurt and near", at_most(it.walk, 6), say("healing", aid())),
    when("he works his way to the hurt by safe ground", 1,
      take_position { ally = 70, threat = -10, escape = 45, pinned = -40, walk = -6, keep_off = 3 }),
  },
}
