-- The permit to throw. The engine picks the tile, and never one that would catch an ally.
role "grenadier" {
  permit = "throw",
  priority = 95,
  quota = most(1, side.fighting / 6),
  conflicts = { "healer" },
  needs = all(me.grenades, no(me.surprised), no(me.aiming), me.enemies, me.can_throw),
  fitness = 20 * no(me.shots) - 20 * me.exposed + 20 * carries("flash"),
  hand_back = {
    { "no grenades left", no(me.grenades) },
    { "nothing worth a grenade", no(me.can_throw) },
  },
  tree = first {
    when("a stunned enemy cannot duck", any(it.in_line, it.covered_by), say("flash", use("flash"))),
    when("fire will drive the enemy out of his cover", any(it.can_duck, it.in_cover, no(it.in_line)),
      say("fire", use("fire"))),
    when("a frag will hurt the enemy or move him", 1, say("frag", use("frag"))),
    when("he has only fire left", it.still, say("fire", use("fire"))),
  },
}
