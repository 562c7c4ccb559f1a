-- Survival routines. `survive` takes priority over every role and every order.
routine "survive" {
  when("a blast or a fire is about to catch him", me.in_danger, dodge()),
}

-- Ducking costs stamina, so a stand-off cannot last forever.
routine "duck" {
  when("he is aimed at, and can break the line", all(me.aimed_at, no(side.intruding)), duck()),
}

routine "unstick" {
  when("he is getting nowhere", all(at_least(me.ticks_in_rut, 8 + 6 * below(me.to_squad, 4)), no(me.aiming), no(me.reloading)), first {
    detour(),
    when("he is shut in, and has no fight to get on with", no(all(me.range, me.shots)), watch()),
  }),
}

routine "recover" {
  when("he is still taking it in", me.surprised, watch()),
  when("he is being kept talking", all(has_status("talking"), no(me.hostile)), watch()),
  when("his magazine is empty", all(any(equal(me.rounds, 0), me.reloading), me.spare, no(me.can_strike)), first {
    when("he would reload in the open", all(me.exposed, no(me.reloading), no(side.intruding)),
      sequence { take_position { threat = -100, walk = -60, within = 1, stay = false }, reload() }),
    reload(),
  }),
  when("he is hurt, and nobody has a line on him",
    all(at_least(me.wounds, 2 + 4 * side.intruding), no(me.exposed), no(side.steered), no(me.reviving),
      any(side.intruding, above(carries("medkit"), 2))),
    use("medkit")),
}

routine "fall_back" {
  when("he is hurt, and alone or outnumbered",
    all(above(fuzzy.fall_back, 90), me.wounds, me.enemies, below(side.stalemate, 12),
      any(no(me.shots), no(any(me.allies, me.aiming, me.sure_damage)))),
    say("falling_back", take_position {
      threat = -50, pinned = -150, escape = 60, trap = 80, attack = -10, defend = 15, crowd = -30, walk = -10,
    })),
}

routine "resupply" {
  when("he is low on ammunition",
    all(above(fuzzy.resupply, 60), no(me.can_strike), below(me.to_locker, 30), no(side.intruding)),
    say("resupplying", go_to("locker"))),
  when("he has nothing left to fight with", all(me.range, equal(me.rounds + me.spare + me.melee, 0), me.enemies),
    say("falling_back", take_position { threat = -100, attack = -60, walk = -5, within = 7 })),
}
