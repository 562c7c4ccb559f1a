-- General duties that do not depend on a role: reporting, chasing, searching, patrolling and fleeing.
routine "report" {
  when("nobody has called it in yet",
    all(me.has_news, is("radio"), no(me.jammed), no(me.surprised), no(me.aiming),
      above(ticks_since("hurt"), 4), no(me.can_strike), no(all(side.squad_coming, me.exposed)),
      any(is("commands"), no(me.allies_calling)), any(no(holds("attacker")), no(me.allies), all(is("commands"), no(team.size)))),
    first { when("he commands here", is("commands"), say("support", radio())), say("calling", radio()) }),
}

routine "chase" {
  when("he knows of an enemy", at_most(it.age, 12), first {
    when("he has only his hands", equal(me.rounds + me.spare, 0), first { run_to("target"), watch() }),
    when("he has no shot", no(me.shots), go_to("target")),
    take_position { shot = 100, cover = 40, threat = -12, walk = -25, within = 3 },
    watch(),
  }),
}

routine "hunt" {
  when("there is a lull to reload in", all(below(me.rounds, me.magazine), no(me.enemies)), reload()),
  when("a colleague is out cold", all(me.allies_asleep, no(side.skirmish), no(me.enemies), is("radio"), no(is("fixture"))),
    pick_ally {
      where = all(it.asleep, at_most(it.walk, 10), no(all(it_is("fixture"), any(me.hostile, team.size)))),
      score = 0 - it.walk,
      when("it is only a camera", it_is("fixture"), say("mending", aid())),
      say("waking", aid()),
    }),
  when("a camera can only look", all(is("fixture"), any(me.suspicious, me.searching, me.hostile)), watch()),
  when("a lock is open, or the power is out", all(me.mending, no(me.hostile)), investigate()),
  when("a sentry does not leave for a noise", all(me.suspicious, me.keeps_post), watch()),
  when("he noticed something", me.suspicious, first { investigate(), watch() }),
  when("he is roused", any(me.hostile, me.searching), first {
    pick_enemy {
      where = all(at_most(it.age, 20), any(side.skirmish, below(it.throng, 4))),
      score = 0 - it.age,
      when("an enemy was last known there", me.hostile, run_to("target")),
    },
    when("something happened there", me.hostile, investigate()),
    when("he was sent to look there", above(me.to_focus, 4), investigate()),
    when("the enemy must be somewhere", 1, search()),
  }),
  when("all is quiet", no(side.intruding), patrol()),
}

routine "lie_in_wait" {
  when("the plan is to let them come", all(side.skirmish, no(me.enemies), below(side.advance, 20)), watch()),
}

routine "bystander" {
  when("there is danger", any(me.hostile, me.searching), first {
    when("a guard must be told", me.has_news, say("fleeing", run_to("help"))),
    take_position { attack = -60, threat = -40, walk = -5 },
    watch(),
  }),
  when("he noticed something", me.suspicious, watch()),
  when("he has errands", 1, wander()),
}
