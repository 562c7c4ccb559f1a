-- Routines for the `assault` and `brawler` doctrines: the crew fights for each room, and moves on as soon as it is clear.
local function firefight(worth_a_round, worth_a_dart, target_score)
  return when("he is on a mission", side.intruding, first {
    pick_enemy { where = all(it.open_to_takedown, equal(it.distance, 1)), takedown() },
    when("the shots that are coming would cost too much", at_least(me.incoming, least(3, me.health)), duck()),
    pick_enemy {
      where = all(it.hostile, any(it_is("burly"), it_is("shield"), no(me.rounds))),
      when("a pistol will not stop him", 1, use("dart")),
    },
    pick_enemy {
      where = all(it.hostile, above(it.health, 4), at_least(me.enemies, 3), worth_a_dart),
      score = target_score,
      when("a dart will even the odds", 1, use("dart")),
    },
    when("they are bunched, or dug in", any(at_least(me.enemies, 3), me.pinned),
      cooldown(4, first { use("flash"), use("frag") })),
    when("he is pinned", me.pinned, first {
      pick_enemy {
        where = all(it.suppressing, it.damage),
        when("he can take a hit to break the fire", above(me.health, 3), shoot()),
      },
      pick_enemy { where = it.suppressing, cooldown(6, use("smoke")) },
      when("he keeps his head down", me.in_lane, first { reload(), use("medkit"), watch() }),
    }),
    pick_enemy { where = worth_a_round, score = target_score, when("a guard is in his sights", no(me.pinned), shoot()) },
    when("he is aimed at, and has no answer", me.aimed_at, duck()),
    when("several guards have a line on him", at_least(me.exposed, 3), cooldown(10, first { use("decoy"), use("smoke") })),
    pick_enemy { where = at_most(it.distance, 1), strike() },
    pick_enemy {
      where = all(it.armed, it.hostile, at_most(it.age, 1), below(it.walk, 7)),
      score = 0 - it.walk,
      when("a guard is near, and he has the rounds to fight him", me.rounds, take_position {
        shot = 120, cover = 60, angle = 20, threat = -25, attack = 25, crowd = -15, walk = -25, within = 4,
      }),
    },
  })
end

routine "firefight" {
  firefight(
    all(it.damage, it.armed, below(it.incoming, it.health)),
    any(it.has_medkits, it.has_grenades, it_is("commands"), it.suppressing),
    term("damage", 30 * it.damage - 12 * (it.health - it.incoming))
      + term("kill", 80 * at_least(it.damage + it.incoming, it.health))
      + term("spoils", 90 * any(it.suppressing, it.winding_up, it.rushing, it.reviving) + 40 * it.calling)
      + term("role", 60 * it.has_medkits + 40 * it.has_grenades + 30 * it_is("commands"))
      - it.distance),
}

routine "brawl" { firefight(all(it.damage, it.armed), 1, 0 - it.distance) }

routine "advance" {
  when("he is on a mission", side.intruding, first {
    when("there is time to reload", all(below(me.rounds, 4), no(me.enemies)), reload()),
    when("supplies are at hand", all(me.leads, no(me.enemies), below(me.spare, 9)), go_to("supplies")),
    when("the others have fallen behind", all(me.leads, above(me.straggle, 8), no(me.enemies), below(me.ticks_still, 4)),
      cooldown(2, watch())),
    when("he leads", me.leads, go_to("objective")),
    when("he has stopped near the leader", all(at_most(me.to_leader, 3), me.ticks_still), watch()),
    when("he follows", 1, first { sequence { go_to("leader"), watch() }, watch() }),
  }),
}
