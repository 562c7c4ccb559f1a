-- While a colleague keeps an enemy ducking, sprints round to where he ducks to. Tactics set the quota.
role "flanker" {
  group = "job",
  priority = 80,
  quota = 0,
  tenure = 3,
  holder_bonus = 30,
  conflicts = { "healer" },
  needs = all(it.covered_by, me.rounds, me.sprints, below(it.walk, 12)),
  fitness = 4 * me.health - it.walk - 30 * me.shots + me.aggression / 10,
  hand_back = {
    { "on the flank", me.sure_damage },
    { "the enemy has slipped away", above(it.age, 3) },
    { "under fire", me.aimed_at },
  },
  tree = say("flanking", take_position {
    trap = 125, cutoff = 40, angle = 50, shot = 10, attack = 35, station = 20,
    escape = 55, pinned = -90, threat = -16, crowd = -60, walk = -13, within = 7, sprint = true, by_tactic = true,
  }),
}
