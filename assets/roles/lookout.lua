-- A job for those with no shot: watch a way out of the enemy's room. Tactics that want lookouts raise the quota.
role "lookout" {
  group = "job",
  priority = 79,
  quota = 0,
  tenure = 8,
  holder_bonus = 30,
  conflicts = { "healer", "grenadier" },
  needs = all(me.armed, me.enemies, no(me.shots), above(me.to_station, 0)),
  fitness = me.caution / 10 - me.to_station,
  hand_back = {
    { "the enemy has shown himself", me.shots },
    { "the enemy has slipped away", above(it.age, 10) },
  },
  tree = first { say("watching_exit", go_to("station")), watch() },
}
