-- The permit to throw. The engine picks the tile, and never one that would catch an ally.
role "grenadier" {
  permit = "throw",
  priority = 95,
  quota = most(1, side.fighting / 6),
  conflicts = { "healer" },
  needs = all(me.grenades, no(me.surprised), no(me.aiming), me.enemies, me.can_throw),
  fitness = 20 * no(me.shots) - 20 * me.exposed,
  hand_back = {
    { "no grenades left", no(me.grenades) },
    { "nothing worth a grenade", no(me.can_throw) },
  },
  tree = first {
    when("colleagues can shoot whoever it stuns", all(carries("flash"), any(it.covered_by, at_most(it.distance, 5))),
      say("flash", use("flash"))),
    when("the enemy is dug in", all(carries("frag"), any(it.can_duck, it.in_cover, it.still, no(it.in_line))),
      say("frag", use("frag"))),
    when("fire will drive the enemy out", all(carries("fire"), any(it.can_duck, it.in_cover, it.still, no(it.in_line))),
      say("fire", use("fire"))),
  },
}
