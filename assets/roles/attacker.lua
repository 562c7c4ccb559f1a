-- The permit to aim, shoot and strike. The side's attacker cap limits how many hold it.
local pinned = all(me.aimed_at, me.can_duck)

role "attacker" {
  permit = "attack",
  priority = 90,
  quota = side.cap,
  needs = all(no(me.surprised), any(all(me.rounds, me.shots), me.can_strike, me.can_overwatch)),
  -- A shot about to land comes first, then a clean one; someone who is about to duck would waste the slot.
  fitness = 300 * me.aiming + 60 * me.best_damage * above(me.rounds, 0) + 100 * me.can_strike - 200 * pinned
    - me.nearest_enemy,
  holder_bonus = 10,
  hand_back = {
    { "magazine empty", all(equal(me.rounds, 0), no(me.can_strike)) },
    { "no line of fire", all(above(me.ticks_without_shot, 2), no(me.can_strike), no(me.can_overwatch)) },
  },
  tree = first {
    pick_enemy {
      where = it.damage,
      -- Finish what is started, join a colleague's aim without wasting a round, and prefer one who cannot duck.
      score = 500 * it.in_my_sights + 30 * it.damage - 8 * it.health - it.distance
        + 40 * at_least(it.incoming + it.damage, it.health) - 90 * at_least(it.incoming, it.health) * it.stunned
        - 70 * at_least(it.incoming, it.health) - 35 * it.can_duck + 15 * it.aims_at_me + 40 * it.calling
        - 200 * no(it.armed),
      when("he has the attacker's slot and a clear shot", any(it.armed, it.calling), say("attacking", shoot())),
    },
    pick_enemy {
      where = at_most(it.distance, 2),
      score = 500 * it.in_my_sights - it.health - 10 * it.distance,
      when("an enemy is within reach", me.melee, strike()),
    },
    when("an enemy just out of sight may show himself",
      all(any(below(side.advance, 70), at_most(it.age, 2)), no(me.shots), at_most(me.to_station, 2)),
      say("covering", overwatch())),
  },
}
