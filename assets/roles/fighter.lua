-- Closes in, and with the attack slot rushes the pinned and the reloading. Anyone with no other stance is a fighter.
role "fighter" {
  group = "stance",
  priority = 50,
  quota = share(45),
  catch_all = true,
  tenure = 8,
  holder_bonus = 25,
  needs = me.armed,
  fitness = 8 * me.health + 5 * me.melee - 2 * least(me.nearest_enemy, 15) + me.aggression / 10 + 40 * no(me.range),
  tree = pick_enemy {
    where = at_most(it.age, 12),
    score = 35 * it.locked - 10 * it.walk - 14 * it.age + 12 * it.wounds + 40 * it.stunned + 25 * it.winded,
    when("his team is not going in yet", team.holding, first {
      when("he is not with it", above(it.walk, 11), run_to("target")),
      take_position {
        threat = -70, kill_zone = -120, attack = 40, corner = 20, cover = 40, crowd = -25, walk = -8, keep_off = 3,
      },
      watch(),
    }),
    when("he has only his hands", equal(me.rounds + me.spare, 0), first { run_to("target"), watch() }),
    when("he has fallen behind", all(above(it.walk, 12), above(side.advance, 20)), run_to("target")),
    when("his team is going in", all(in_step("go in"), no(me.shots), any(side.skirmish, squad_is("entering"), holds("attacker"))), run_to("target")),
    when("his gun does not reach", all(no(me.shots), above(me.ticks_still, 3), above(side.advance, 20), no(it.kills)),
      go_to("target")),
    when("the enemy has gone to ground",
      all(side.advance, above(me.ticks_without_shot, 23 - side.advance / 8), below(it.throng, 4)),
      go_to("target")),
    when("a rifle outranges a pistol", all(it.quick_draw, no(side.intruding)), take_position {
      shot = 60, trap = 20, angle = 40, attack = 40, cover = 40, threat = -45, kill_zone = -60, crowd = -45, walk = -7,
    }),
    when("a fighter wants a close shot, from cover", 1, take_position {
      shot = 60, trap = 40, cutoff = 16, angle = 30, attack = 45, range = 10, ideal_range = 4, cover = 40,
      escape = 40, pinned = -50, threat = -13, kill_zone = -60, crowd = -45, station = 12, walk = -7, by_tactic = true,
    }),
    watch(),
  },
}
