-- The permit to aim, shoot and strike. The side's attacker cap limits how many hold it.
local about_to_duck = all(me.aimed_at, me.can_duck, no(me.covering_fire))

role "attacker" {
  permit = "attack",
  priority = 90,
  quota = side.cap,
  needs = all(no(me.surprised), any(all(me.rounds, me.shots), me.can_strike, me.can_overwatch)),
  -- The slot goes to a shot that cannot be ducked, and to the exposed and the hurt, who may not get another.
  fitness = 65 * me.aiming + (130 * me.best_damage + 100 * me.sure_damage) * above(me.rounds, 0) + 60 * me.can_strike
    - 300 * about_to_duck + 40 * me.exposed + 15 * me.wounds,
  holder_bonus = 10,
  hand_back = {
    { "magazine empty", all(equal(me.rounds, 0), no(me.can_strike)) },
    { "no line of fire", all(above(me.ticks_without_shot, 2), no(me.can_strike), no(me.can_overwatch)) },
  },
  tree = first {
    pick_enemy {
      where = it.damage,
      -- Finish what is started, and prefer one who cannot duck. Failing that, take one whom nobody else covers: an aim
      -- that he has to duck spoils his own. Waste no round on one whom colleagues will drop.
      score = 700 * it.in_my_sights + 85 * it.steps_to_safety + 70 * it.sure_damage + 45 * it.damage
        + 70 * it.aims_at_me - 30 * it.covered_by - 16 * it.health - 9 * it.distance
        - 140 * at_least(it.incoming, it.health) + 80 * it.calling - 400 * no(it.armed),
      when("he has the attacker's slot and a clear shot", any(it.armed, it.calling), say("attacking", shoot())),
    },
    pick_enemy {
      where = at_most(it.distance, 2),
      score = 500 * it.in_my_sights - it.health - 10 * it.distance,
      when("an enemy is within reach", me.melee, strike()),
    },
    -- Against a pistol, only an aim taken beforehand ever lands.
    when("an enemy just out of sight may show himself",
      all(any(below(side.advance, 20), it.quick_draw), no(me.shots), at_most(me.to_station, 2)),
      say("covering", overwatch())),
  },
}
