-- Gets the fallen up. It takes him two ticks, and a wound sets him back, so he kneels where the fewest can see him.
role "healer" {
  badge = "+",
  group = "stance",
  priority = 85,
  quota = most(1, least(side.fighting / 3, 2 + side.fighting / 12)),
  committed = true,
  tenure = 20,
  holder_bonus = 60,
  needs = all(carries("medkit"), no(me.aiming), below(me.to_fallen, 16)),
  fitness = term("medkits", 15 * carries("medkit")) - term("walk", 6 * me.to_fallen) - term("shots", 40 * me.shots)
    - term("busy", 60 * any(me.suppressing, holds("flanker"))),
  hand_back = {
    { "no medkits left", no(carries("medkit")) },
    { "nobody is left to get up", at_least(me.to_fallen, 22) },
    { "an enemy has reached him", at_most(me.nearest_enemy, 1) },
  },
  tree = pick_ally {
    where = all(it.down, at_least(it.ticks_left, it.walk / 2 + 2)),
    score = 100 * all(me.reviving, at_most(it.walk, 1)) - it.walk - 6 * it.exposed - 50 * below(it.ticks_left, it.walk + 3),
    when("a colleague is bleeding", 1, say("reviving", aid())),
  },
}
