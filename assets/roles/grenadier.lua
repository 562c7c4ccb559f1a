-- The permit to throw. The engine picks the tile: never one that would catch an ally, and for choice one that drives the
-- enemy into a rifle's line. A throw is wound up for a tick, and a wound spoils it.
role "grenadier" {
  permit = "throw",
  priority = 95,
  quota = most(1, side.fighting / 3),
  holder_bonus = 30,
  needs = all(me.grenades, no(me.surprised), no(me.aiming), no(me.suppressing), no(me.reviving), me.enemies,
    any(me.can_throw, all(any(it.kills, in_step("throw")), below(it.walk, 14)))),
  fitness = term("throw", 100 * me.can_throw) + 20 * no(me.shots) - 40 * me.exposed + 20 * carries("flash"),
  hand_back = {
    { "no grenades left", no(me.grenades) },
    { "nothing worth a grenade", no(any(me.can_throw, it.kills, in_step("throw"))) },
  },
  tree = first {
    when("a stunned enemy has no cover", at_most(it.age, 2), say("flash", use("flash"))),
    when("fire will drive the enemy off his ground", any(it.in_line, it.covered_by, it.still, it.kills),
      say("fire", use("fire"))),
    when("a frag will hurt the enemy or move him", 1, say("frag", use("frag"))),
    when("he looks for somewhere to throw from", all(no(me.can_throw), no(me.shots)), take_position {
      corner = 150, threat = -60, kill_zone = -120, attack = 20, walk = -8, keep_off = 4, within = 7, stay = false,
    }),
  },
}
