-- The permit to aim, shoot, suppress, rush and strike. The side's attacker cap limits how many hold it, and the engine
-- leaves it with one who has announced an attack until that lands or is spoiled.
local has_shot = all(me.rounds, me.shots)
-- Suppressing fire does not hurt one who wears a vest, so it is worth a slot only if a colleague can use the pin.
local worth_pinning = any(no(it_is("vest")), it.covered_by)
local can_pin = all(holds("marksman"), worth_pinning, me.can_suppress, at_most(it.age, 2))
local can_rush = all(holds("fighter"), me.can_rush)
local to_his_door = least(me.to_door, me.to_side_door)
local goes_through_a_door = all(squad_is("entering"), below(to_his_door, 4))
local steps_out = all(me.rounds, any(goes_through_a_door, all(at_most(it.age, 6),
  any(all(holds("flanker"), at_most(me.to_flank, 3)), all(in_step("go in"), below(it.walk, 11))))))
local about_to_duck = all(me.aimed_at, me.can_duck)

role "attacker" {
  permit = "attack",
  priority = 90,
  quota = side.cap,
  needs = all(no(me.surprised), no(me.reviving),
    any(has_shot, me.can_strike, can_pin, can_rush, steps_out, me.can_overwatch)),
  -- The slot goes to the shot that does most and cannot be ducked, and stays with fire that is pinning someone.
  fitness = term("shot", (100 * me.best_damage + 60 * me.sure_damage) * above(me.rounds, 0))
    + term("pinning", (150 + 200 * it.quick_draw) * can_pin + 150 * me.suppressing)
    + term("stepping out", 120 * steps_out * no(me.shots))
    + term("reach", 60 * me.can_strike + 320 * can_rush)
    + term("his turn", 6 * least(ticks_since("own_attack"), 12))
    + term("first through the door", 25 * goes_through_a_door * (4 - to_his_door))
    - term("has another role", 30 * any(holds("healer"), holds("grenadier")))
    - term("ducking", 300 * about_to_duck)
    - term("pinned", 200 * me.pinned),
  holder_bonus = 30,
  hand_back = {
    { "magazine empty", all(equal(me.rounds, 0), no(me.can_strike), no(can_rush)) },
    { "a colleague needs him", all(holds("healer"), below(me.to_fallen, 9)) },
    { "no line of fire",
      all(above(me.ticks_without_shot, 2), no(any(me.can_strike, can_pin, can_rush, steps_out, me.can_overwatch))) },
  },
  tree = first {
    pick_enemy {
      where = any(it.pinned, it.reloading),
      score = 0 - it.walk,
      when("a fighter knocks the helpless out of cover", holds("fighter"), say("rushing", rush())),
    },
    when("he is free to lift his head", no(me.pinned), first {
      pick_enemy {
        where = all(it.pinned, at_most(it.age, 4)),
        when("his fire is holding an enemy down", me.suppressing, suppress()),
      },
      pick_enemy {
        where = all(no(it.pinned), worth_pinning, below(it.damage, 3), at_most(it.age, 2)),
        score = 40 * it.in_line + 20 * it.kills - 5 * it.age - it.distance,
        when("a marksman pins an enemy to his cover", holds("marksman"), say("suppressing", suppress())),
      },
      pick_enemy {
        where = it.damage,
        -- Prefer the shot that does most, at one who cannot duck. Waste no round on one whom colleagues will drop.
        score = term("damage", 150 * it.damage - 16 * it.health)
          + term("cannot duck", 60 * it.steps_to_safety + 60 * it.sure_damage)
          + term("threat", 80 * it.calling + 150 * any(it.reviving, it.suppressing) - 400 * no(it.armed))
          - term("covered", 140 * at_least(it.incoming, it.health))
          - term("distance", 9 * it.distance),
        when("he has the attack slot and a clear shot", any(it.armed, it.calling), shoot()),
      },
    }),
    pick_enemy {
      where = at_most(it.distance, 2),
      score = 0 - it.health - 10 * it.distance,
      when("an enemy is within reach", me.melee, strike()),
    },
    -- Against a pistol, only an aim taken beforehand ever lands.
    when("an enemy just out of sight may show himself",
      all(any(team.holding, below(side.advance, 20), it.quick_draw), no(me.shots), no(me.pinned), no(holds("flanker")),
        any(team.holding, no(team.size)), below(me.ticks_without_shot, 40), at_most(me.to_station, 2)),
      overwatch()),
  },
}
