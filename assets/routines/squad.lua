-- How the members of a squad move together. The engine finds the route, the doors and each member's place.
local busy = any(me.shots, me.exposed, me.reviving)
local throws_first = all(holds("grenadier"), me.grenades, in_step("throw"))
local has_work = any(
  all(holds("healer"), any(below(me.to_fallen, 12), to_kit("healer"))),
  all(holds("grenadier"), any(to_kit("grenadier"), all(throws_first, me.can_throw))))
local takes_the_side_door = all(holds("flanker"), equal(team.doors, 2))

routine "keep_together" {
  when("his squad is falling back", all(squad_is("withdrawing"), below(me.to_squad, 99)), first {
    pick_ally {
      where = all(it.down, at_most(it.walk, 2), above(me.to_squad, 3), no(me.dragging)),
      when("he can bring a wounded colleague", 1, say("dragging", drag())),
    },
    when("he is not covering the retreat, or giving first aid",
      no(any(all(holds("attacker"), me.shots), all(has_work, any(no(me.exposed), below(me.to_fallen, 9))))),
      sequence { run_to("squad"), first { reload(), watch() } }),
  }),
  when("his squad is on the march", all(squad_is("deployed"), no(busy), no(has_work), no(takes_the_side_door)),
    sequence { first { when("he is in a hurry", me.hostile, run_to("squad")), go_to("squad") }, first { reload(), face("report") } }),
  when("his squad is outside the door",
    all(squad_is("mustering"), team.doors, no(busy), no(has_work), no(takes_the_side_door)), first {
      when("he is to throw from the door", throws_first, sequence { go_to("door"), face("report") }),
      sequence { go_to("squad"), first { reload(), face("door") } },
    }),
  when("his squad is going in, and he has seen nobody yet",
    all(any(squad_is("entering"), squad_is("fighting")), no(me.enemies), no(has_work)),
    sequence { run_to("report"), watch() }),
}

-- A patrol is the squad's eyes. He fights only when he has to.
routine "spot" {
  when("a squad is coming, and he is not in it",
    all(side.squad_coming, no(team.size), me.hostile, me.range, is("radio"), no(is("fixture"))), first {
      when("he is not cornered, and has fired his warning shot",
        no(all(holds("attacker"), any(me.exposed, me.can_strike, all(me.shots, above(ticks_since("own_attack"), 20))))), first {
        when("the enemy can hit him", me.exposed,
          take_position { threat = -100, attack = -30, walk = -10, sprint = true, stay = false }),
        when("the enemy is in sight", all(at_most(it.age, 1), no(me.exposed)), watch()),
        when("he has lost sight of the enemy", all(no(me.exposed), me.enemies),
          sequence { say("falling_back", go_to("squad")), watch() }),
        when("he has been called to the trouble", no(me.enemies), sequence { go_to("squad"), watch() }),
      }),
    }),
}
