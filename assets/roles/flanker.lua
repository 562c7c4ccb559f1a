-- In a skirmish a side that is a rifle short for long loses more than the flank would win.
local longest_way = 12 - 6 * side.skirmish

-- Goes round, out of the enemy's fire, to where he has the enemy's side: cover is no use against that, and the shot does
-- more. He keeps the job there, until the enemy gets away.
role "flanker" {
  group = "job",
  priority = 80,
  quota = most(1, side.fighting / 4),
  committed = true,
  tenure = 12,
  holder_bonus = 60,
  conflicts = { "healer" },
  needs = all(me.rounds, no(me.suppressing), no(holds("marksman")), at_most(it.age, 4), below(it.walk, 16), below(me.to_flank, longest_way)),
  fitness = term("way round", -3 * me.to_flank) + term("health", 4 * me.health) - term("shots", 30 * me.shots)
    + me.aggression / 10,
  hand_back = {
    { "the enemy has slipped away", above(it.age, 12) },
    { "out of ammunition", equal(me.rounds + me.spare, 0) },
  },
  tree = first {
    when("he waits for the word, a step short of the enemy's sight",
      all(team.holding, at_most(me.to_flank, 1), no(me.shots)), watch()),
    sequence { when("he goes round for the enemy's side", 1, say("flanking", go_to("flank"))), watch() },
  },
}
