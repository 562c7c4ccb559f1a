-- A job for those with no clean shot: get round to the side. Tactics that want flankers raise the quota.
role "flanker" {
  group = "job",
  priority = 80,
  quota = 0,
  tenure = 6,
  holder_bonus = 30,
  conflicts = { "healer" },
  needs = all(me.enemies, above(me.to_station, 1), below(me.to_station, 14), below(me.best_damage, 2),
    any(it.covered_by, it.still)),
  fitness = 4 * me.health - me.to_station - 30 * me.shots + me.aggression / 10,
  hand_back = {
    { "on the flank", equal(me.to_station, 0) },
    { "under fire", me.aimed_at },
  },
  tree = say("flanking", go_to("station")),
}
