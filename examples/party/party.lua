-- A party of warriors, mages and priests. README.md explains it.
local mana = carries "mana"
local raiding = me.timer "raid"

-- Behind the front, in sight of the fight, and never within four tiles of the enemy by choice.
local function keep_away(weights)
  weights.keep_off = 4
  weights.crowd = -30
  weights.walk = -6
  return first { take_position(weights), watch() }
end

-- Dealt first, so the front is filled before anyone may stand behind it. Whoever is left over is a warrior too.
role "warrior" {
  set = "party",
  group = "calling",
  priority = 70,
  quota = 2,
  catch_all = true,
  holder_bonus = 30,
  needs = me.armed,
  -- Knights before all. After them, whoever has the least magic to give up, and a wizard sooner than a cleric.
  fitness = 1000 * is_kind "knight" - 40 * is_kind "cleric" - 5 * mana + me.health,
  tree = first {
    -- The side's timer lets only one knight at a time leave the front. His own says how long he may be gone.
    pick_enemy {
      where = all(it_is_kind "wizard", at_most(it.age, 1), at_most(it.walk, 8)),
      score = 0 - it.walk,
      when("he is running down a wizard", raiding, say("raid", run_to "target")),
      when("a wizard has come too near", all(is_kind "knight", no(side.timer "raid")),
        sequence { start(side.timer "raid", 30), start(raiding, 10), run_to "target" }),
    },
    pick_enemy {
      where = at_most(it.age, 12),
      score = 20 * it.locked - 10 * it.walk - 10 * it.age - it.health,
      -- Two who step for the same tile both bounce off it. Each pauses to his own rhythm, so one gets there.
      when("he lets the enemy take the last step",
        all(equal(it.walk, 2), at_least(me.ticks_in_rut, 4), no(me.timer "pause")),
        sequence { start(me.timer "pause", 2 + me.health / 3 + me.caution / 40), watch() }),
      when("a knight closes with the enemy", is_kind "knight", say("charge", run_to "target")),
      when("he has left the back line", no(is_kind "knight"), say("step_up", run_to "target")),
      watch(),
    },
  },
}

role "priest" {
  set = "party",
  group = "calling",
  priority = 60,
  quota = 1,
  needs = all(can_use "mend", above(me.nearest_enemy, 2)),
  fitness = mana,
  hand_back = { { "an enemy has reached him", at_most(me.nearest_enemy, 1) } },
  tree = first {
    pick_ally {
      where = all(at_least(it.wounds, 2), can_target "mend"),
      score = 0 - it.health,
      when("he is the weakest in reach", 1, say("mend", use "mend")),
    },
    pick_ally {
      where = all(it_holds "warrior", can_target "bless"),
      score = it.distance,
      when("the fight is about to begin", all(me.enemies, at_least(mana, 9)), use "bless"),
    },
    pick_ally {
      where = it_holds "warrior",
      score = 10 * it.wounds - it.walk,
      when("he stays behind the front", me.enemies, keep_away { ally = 25, range = 60, ideal_range = 6 }),
    },
    when("he marches behind a warrior", 1, sequence { go_to "slot", watch() }),
  },
  formation = { leader = it_holds "warrior", slots = { { 0, -4 } } },
}

role "mage" {
  extends = "priest", -- for the set and the group, and to be driven off as he is
  priority = 50,
  quota = 2,
  -- It takes more to be given the role than to keep it, so that nobody swaps to and fro.
  needs = all(can_use "firebolt", at_least(mana, 4), above(me.nearest_enemy, 3)),
  fitness = mana,
  hand_back = {
    { "out of mana", no(can_use "firebolt") },
    inherited,
  },
  tree = first {
    when("he wants a long line onto the enemy", me.enemies, keep_away { shot = 50, range = 60, ideal_range = 6 }),
    when("he marches behind a warrior", 1, sequence { go_to "slot", watch() }),
  },
  formation = { leader = it_holds "warrior", slots = { { -1, -3 }, { 1, -3 } } },
}

-- The permit to attack, held beside a calling. The side's attacker cap limits how many have it.
local casts = all(holds "mage", can_use "firebolt", me.shots)
local strikes = all(holds "warrior", me.can_strike)

role "attacker" {
  set = "party",
  permit = "attack",
  priority = 90,
  quota = side.cap,
  needs = any(casts, strikes),
  fitness = 100 * me.aiming + me.melee,
  hand_back = { { "nobody to attack", no(any(casts, strikes)) } },
  tree = first {
    pick_enemy {
      where = all(holds "mage", can_target "firebolt"),
      score = 500 * it.in_my_sights - 10 * it.health - it.distance,
      when("he has the mana and a line", 1, say("cast", use "firebolt")),
    },
    pick_enemy {
      where = all(holds "warrior", at_most(it.distance, 2), any(no(raiding), it_is_kind "wizard")),
      score = 500 * it.in_my_sights - it.health - 30 * it.walk,
      when("an enemy is within reach", 1, strike()),
    },
  },
}

-- `squad` is what both sides play unless told otherwise.
doctrine "squad" {
  about = "Warriors in front, and mages and priests behind.",
  roles = "party",
  systems = { "reports", "focus", "claims", "belief" },
  before = { "survive", "unstick" },
  after = { "hunt" },
}
