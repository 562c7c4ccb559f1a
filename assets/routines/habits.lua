-- Fixed behaviours for the opponents that are used to measure learning.
local free = all(me.hostile, no(all(holds("attacker"), any(me.shots, me.can_strike))), no(me.can_throw))

routine "camp" {
  when("he always camps", all(free, below(side.stalemate, 60)), first {
    when("an enemy is near", me.enemies,
      take_position { shot = 40, cover = 40, escape = 40, walk = -60, within = 1 }),
    watch(),
  }),
}

routine "charge" {
  when("he always charges", all(free, me.enemies), run_to("target")),
}

routine "go_round" {
  when("he always flanks", all(free, me.enemies), first { go_to("flank"), go_to("station") }),
}
