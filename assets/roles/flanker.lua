-- In a skirmish a side that is a rifle short for long loses more than the flank would win.
local longest_way = 12 - 6 * side.skirmish
local has_a_side_door = all(equal(team.doors, 2), at_least(team.size, 4), any(squad_is("deployed"), squad_is("mustering")))
local has_a_flank = all(me.hostile, no(team.doors), at_most(it.age, 4), below(it.walk, 16), no(holders("flanker")),
  below(me.to_flank, longest_way))

-- Comes at the enemy from a second direction, where cover is no use and a shot does more. A pair takes a room's other
-- door. On open ground, one man goes round out of the enemy's fire.
role "flanker" {
  group = "job",
  priority = 55,
  quota = 2,
  per_squad = true,
  at_ease = true,
  holder_bonus = 1000,
  conflicts = { "healer", "grenadier", "marksman" },
  needs = all(me.rounds, no(is("commands")), no(is("slow")), any(has_a_side_door, has_a_flank)),
  fitness = term("way round", -3 * least(me.to_flank, me.to_side_door)) + term("health", 4 * me.health)
    - term("shots", 30 * me.shots) + me.aggression / 10,
  hand_back = {
    { "the enemy has slipped away", all(above(it.age, 12), below(team.doors, 2)) },
    { "out of ammunition", equal(me.rounds + me.spare, 0) },
  },
  tree = first {
    when("his squad is not going in yet", all(has_a_side_door, no(me.shots), no(me.exposed)),
      sequence { say("side_door", go_to("side_door")), face("report") }),
    when("there is no door to come through", all(me.hostile, no(team.doors), no(squad_is("deployed"))), first {
      when("he waits for the word, a step short of the enemy's sight",
        all(team.holding, at_most(me.to_flank, 1), no(me.shots)), watch()),
      sequence { when("he goes round for the enemy's side", 1, say("flanking", go_to("flank"))), watch() },
    }),
  },
}
