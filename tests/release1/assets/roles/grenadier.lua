-- The permit to throw. The engine picks the tile, and never one that would catch an ally.
role "grenadier" {
  permit = "throw",
  priority = 95,
  quota = most(1, side.fighting / 6),
  needs = all(me.grenades, no(me.surprised), no(me.aiming), me.enemies, me.can_throw),
  fitness = 20 * no(me.shots) - 20 * me.exposed + 20 * carries("flash"),
  hand_back = {
    { "no grenades left", no(me.grenades) },
    { "nothing worth a grenade", no(me.can_throw) },
  },
  tree = first {
    when("a stunned enemy cannot duck", at_most(it.age, 1), say("flash", use("flash"))),
    when("fire will drive the enemy off his ground", any(it.in_line, it.covered_by, it.still), say("fire", use("fire"))),
    when("a frag will hurt the enemy or move him", 1, say("frag", use("frag"))),
  },
}
