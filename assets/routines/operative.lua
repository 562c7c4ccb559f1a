-- Routines for operatives. `obey` carries out a player's orders; `infiltrate` and `storm` play a mission unaided.
local unseen = no(me.hostile)
local wait_for_stragglers = when("leaving now would strand someone",
  all(side.leaving, at_most(me.to_exit, 2), above(me.straggle, 4), below(me.ticks_still, 20 + 40 * unseen),
    above(side.ticks_left, 10), any(unseen, no(me.exposed))),
  watch())

routine "obey" {
  when("he has orders", all(side.intruding, any(side.steered, no(me.leads))), first {
    when("a blow or a shot is coming", all(me.aimed_at,
      any(all(side.steered, no(ordered("go")), no(ordered("leave"))), at_least(me.incoming, me.health))), duck()),
    pick_enemy {
      where = it.marked,
      first {
        when("he was told to keep firing at him", ordered("fire"), shoot()),
        when("the mark is given", ordered("take"), first {
          say("takedown", takedown()),
          when("it can be done quietly", all(it.open_to_takedown, at_most(it.walk, 3)), stalk()),
          when("it cannot be done quietly", no(it.open_to_takedown), shoot()),
          sneak_to("target"),
        }),
        when("he is to wait for the mark", all(unseen, no(ordered("fire"))), first { hide(), stalk(), sneak_to("target"), watch() }),
      },
    },
    pick_enemy {
      where = all(it.open_to_takedown, equal(it.distance, 1)),
      when("a guard is about to walk into him", any(me.watched, it.alerted), say("takedown", takedown())),
    },
    pick_enemy {
      where = all(it.damage, it.armed),
      score = 10 * it.damage - 5 * it.health - it.distance - 100 * at_least(it.incoming, it.health),
      when("he is weapons free", ordered("weapons_free"), shoot()),
    },
    when("he was told to leave", ordered("leave"), first { run_to("exit"), watch() }),
    when("he was told to withdraw", all(ordered("withdraw"), any(me.exposed, below(me.nearest_enemy, 10))),
      take_position { threat = -100, attack = -60, walk = -8, ally = 25, within = 8, sprint = true, stay = false }),
    when("he was sent somewhere, and there is no time to sneak", all(ordered("go"), me.hostile), run_to("ordered")),
    when("he was given a job", me.on_a_job, first { when("a cone is coming", unseen, hide()), do_job() }),
    when("the squad is unseen", any(unseen, no(me.range)), first {
      when("a cone is coming", unseen, hide()),
      when("he was sent somewhere", ordered("go"), first { sneak_to("ordered"), watch() }),
      when("he was told to stay put", any(ordered("hold"), ordered("fire"), ordered("withdraw")), watch()),
      when("there is time to reload", below(me.rounds, me.magazine), reload()),
      sequence { when("he follows the leader", no(me.on_a_job), follow()), watch() },
      when("he is near enough", at_most(me.to_leader, 4), watch()),
      when("there is no safe way to follow", 1, say("no_way", watch())),
    }),
    -- The player decides where she goes and whom she drops first. Left alone, she only defends herself.
    when("he has no order that applies", all(side.steered, no(ordered("weapons_free"))), first {
      pick_enemy {
        where = all(it.damage, it.armed, it.hostile, below(it.incoming, it.health)), score = 0 - it.distance, shoot(),
      },
      pick_enemy { where = all(it.hostile, it.armed, equal(it.distance, 1)), strike() },
      when("nobody can hit him", all(no(me.exposed), below(me.rounds, 3)), reload()),
      when("the leader is moving off", all(ordered("follow"), above(me.to_leader, 3), no(me.leads)), run_to("leader")),
      watch(),
    }),
    when("he has no shot", no(all(me.shots, me.rounds)), first {
      when("he was told to hold", all(ordered("hold"), no(me.can_strike)), first { reload(), watch() }),
      when("the leader is moving off", all(above(me.to_leader, 3), no(me.can_strike), no(me.leads)), run_to("leader")),
    }),
  }),
}

routine "revive" {
  when("a friend is down", all(side.intruding, no(side.steered)),
    pick_ally { where = all(it.down, at_most(it.walk, 20 - 17 * above(me.exposed, 0))), score = 0 - it.walk, say("healing", aid()) }),
}

routine "gadgets" {
  when("the crew is in a fight", all(side.intruding, me.hostile, any(no(side.steered), ordered("weapons_free"))), first {
    pick_enemy { where = all(it.hostile, at_most(it.distance, 2)), takedown() },
    pick_enemy {
      where = all(it.hostile, any(it_is("burly"), it_is("shield"), no(me.rounds))),
      when("a pistol will not stop him", carries("dart"), use("dart")),
    },
    when("a grenade would catch the guards", at_least(me.enemies, 2), cooldown(4, first { use("flash"), use("frag") })),
    pick_enemy { where = it.calling, when("a call is going out", no(it.damage), use("jammer")) },
    when("several guards have a line on him", at_least(me.exposed, 3), cooldown(10, first { use("decoy"), use("smoke") })),
    when("he is pursued, with nothing to shoot at", no(me.shots), use("wedge")),
  }),
}

-- Uses each specialist's unique abilities. This is disabled while a player steers the crew.
routine "specialties" {
  when("the crew is unseen, and on its own", all(side.intruding, no(side.steered), unseen), first {
    when("a sleeper would soon wake", no(me.watched), restrain()),
    pick_enemy {
      where = all(it_is("fixture"), no(it_has_status("scrambled"))),
      score = 0 - it.distance,
      when("a camera is in view", 1, first { use("snipe"), when("it is near", at_most(it.distance, 6), use("scramble")) }),
    },
    pick_enemy {
      where = all(no(it_has_status("talking")), no(it_is("commands")), any(it.alerted, me.allies)),
      score = 0 - it.distance,
      when("he can be kept talking", me.disguised, say("small_talk", use("talk"))),
    },
    pick_enemy {
      where = all(it.calling, no(it_has_status("scrambled"))),
      when("a call is going out", 1, use("scramble")),
    },
    pick_enemy {
      where = all(at_most(it.age, 1), no(it.alerted), it.armed),
      score = 0 - it.distance,
      when("a guard is holding the crew up", above(side.held_up, 2), cooldown(20, use("fake_call"))),
      when("he is in the way and alone, and she can keep him under",
        all(side.held_up, can_use("sedate"), no(it.witnesses), at_most(it.walk, 7)), use("dart")),
    },
    when("the way ahead is lit, and nobody is there to see a lamp go", no(me.enemies), cooldown(30, use("snipe"))),
    -- A dash onto the exit would strand the others.
    when("the way ahead is open to view",
      all(above(carries("charge"), 1), any(no(side.leaving), above(me.to_exit, 6))), use("dash")),
  }),
  when("the crew is in a fight, and on its own", all(side.intruding, no(side.steered), me.hostile), first {
    pick_enemy {
      where = all(any(it.aiming, it.calling), no(it_has_status("scrambled"))),
      when("he is about to attack or to call", 1, use("scramble")),
    },
    pick_enemy { where = all(it.hostile, it.armed, no(it.stunned)), when("he is within arm's reach", 1, use("shove")) },
    when("a shot is coming", at_least(me.incoming, 2), use("dash")),
  }),
}

-- Sneaks through a site. `worth_dropping` selects the guards to take down in passing, and `prey` selects the guards
-- that the operative will leave the route to hunt.
local function sneak(worth_dropping, prey)
  return when("he leads an unseen squad, or is off on a job", all(side.intruding, me.leads, unseen), first {
    pick_enemy {
      where = all(it.open_to_takedown, equal(it.distance, 1), any(worth_dropping, it.alerted, me.watched)),
      say("takedown", takedown()),
    },
    pick_enemy {
      where = all(it.armed, any(it.calling, it.marked, all(it.sees_us, it.alerted, at_most(it.distance, 3)))),
      when("a dart will keep him quiet", all(carries("dart"), any(it.alerted, no(it.open_to_takedown))), use("dart")),
    },
    pick_enemy {
      where = all(at_most(it.age, 1), worth_dropping,
        any(all(it.open_to_takedown, at_most(it.walk, 3 + me.ticks_held_up / 2)), it.marked, prey)),
      score = 10 * it.marked - it.walk,
      when("a guard can be reached unseen", no(it_is("scent")), stalk()),
    },
    when("a cone is coming", 1, hide()),
    pick_enemy {
      where = all(at_most(it.age, 2), no(it.alerted), no(it_is("fixture"))),
      score = 0 - it.distance,
      when("a guard will not move off", above(me.ticks_held_up, 7), cooldown(16, use("pebble"))),
    },
    pick_enemy {
      where = all(it.damage, it.marked, no(it.open_to_takedown), any(it.alerted, no(holders("second")))),
      when("the target cannot be taken quietly", 1, shoot()),
    },
    pick_enemy { where = prey, score = 0 - it.walk, when("there is a guard to hunt", 1, sneak_to("target")) },
    when("there is time to reload", below(me.rounds, me.magazine), reload()),
    when("he has a job to do", me.on_a_job, first { do_job(), watch() }),
    when("supplies are at hand", no(me.ticks_held_up), sneak_to("supplies")),
    when("the others have fallen behind", all(above(me.straggle, 6), below(me.straggle, 12), below(me.ticks_still, 6)),
      cooldown(2, watch())),
    wait_for_stragglers,
    when("the mission is not done", 1, sequence { sneak_to("objective"), watch() }),
    watch(),
  })
end

local has_to_go = any(it.marked, it_is("fixture"))

-- A sleeping guard soon wakes and raises the alarm, so spare a guard unless he can be restrained or will not move.
routine "infiltrate" {
  sneak(any(has_to_go, all(me.can_restrain, no(it.witnesses)), above(me.ticks_held_up, 12)), 0),
}
routine "strangle" {
  sneak(1, all(it.armed, it.open_to_takedown, at_most(it.age, 6), at_most(it.walk, 14), no(side.leaving))),
}
routine "slip_past" { sneak(any(has_to_go, above(me.ticks_held_up, 30)), 0) }

routine "press_on" {
  when("he has no shot, and the mission is not done",
    all(side.intruding, me.leads, no(side.steered), no(all(me.shots, me.rounds)), no(me.can_strike)),
    first {
      pick_enemy { where = it.marked, first { takedown(), shoot(), strike() } },
      do_job(),
      wait_for_stragglers,
      when("he has no job", no(me.on_a_job), run_to("objective")),
    }),
}

routine "storm" {
  when("he is on a mission", side.intruding, first {
    when("a grenade would catch the guards", me.enemies, cooldown(4, first { use("flash"), use("frag") })),
    pick_enemy {
      where = all(it.damage, it.armed),
      score = 15 * it.damage - 10 * it.health - it.distance - 100 * at_least(it.incoming, it.health),
      when("a guard is in his sights", 1, shoot()),
    },
    pick_enemy { where = at_most(it.distance, 2), score = 0 - it.distance, first { takedown(), strike() } },
    when("there is time to reload", all(below(me.rounds, me.magazine), no(me.enemies)), reload()),
    when("he leads", me.leads, go_to("objective")),
    when("he follows", 1, first { go_to("leader"), watch() }),
  }),
}
