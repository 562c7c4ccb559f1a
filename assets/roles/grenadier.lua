-- Carries the squad's grenades, and is the only one who may throw. The engine picks the tile: never one that would catch an
-- ally or a civilian, and for choice one that drives the enemy into a rifle's line. A wound spoils a throw.
local may_throw = all(me.hostile, no(me.surprised), no(me.aiming), no(me.suppressing), no(team.scattered),
  any(no(team.doors), no(squad_is("mustering")), in_step("throw"), me.exposed),
  any(no(team.doors), no(squad_is("deployed"))))

role "grenadier" {
  permit = "throw",
  group = "stance",
  priority = 95,
  per_squad = true,
  at_ease = true,
  holder_bonus = 1000,
  needs = all(no(side.intruding), no(holds("healer")), any(all(me.grenades, any(team.size, me.hostile)),
    all(me.range, no(is("commands")), at_least(team.size, 2), below(to_kit("grenadier"), 15)))),
  fitness = term("grenades", 50 * me.grenades) - term("walk", 6 * least(to_kit("grenadier"), 20))
    + term("aggression", me.aggression / 10) + term("health", 4 * me.health),
  hand_back = {
    { "no grenades left", all(no(me.grenades), at_least(to_kit("grenadier"), 25)) },
    { "the fight is over", no(any(team.size, me.hostile)) },
  },
  tree = first {
    when("he has no grenades yet", all(no(me.grenades), no(team.scattered)), say("taking_grenades", take_kit())),
    when("he is free to throw", may_throw, cooldown(3, first {
      when("a stunned enemy has no cover", all(at_most(it.age, 2), any(above(team.shots, 1), in_step("throw"), no(team.size))),
        say("flash", use("flash"))),
      when("a blast will hurt the enemy or move him", 1, say("frag", first { use("impact"), use("frag") })),
      when("fire will drive the enemy off his ground", 1, say("fire", use("fire"))),
    })),
    when("he keeps behind the attackers", all(me.hostile, at_most(it.age, 12), above(team.size, 1), no(team.scattered)), first {
      when("he has fallen behind", all(above(it.walk, 12), below(me.ahead, -2)), run_to("target")),
      take_position {
        corner = 70, shot = 40, threat = -70, kill_zone = -60, attack = 40, crowd = -20, walk = -8, keep_off = 4, within = 6,
      },
    }),
  },
}
