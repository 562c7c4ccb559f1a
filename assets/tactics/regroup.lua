-- For a side whose nerve has gone: get out of the enemy's reach, get the fallen up, and come again together.
tactic "regroup" {
  postures = { "withdraw" },
  score = 10,
  formation = "rally",
  spacing = 0,
  weights = { station = 20, attack = -10, threat = -10 },
  steps = {
    { "fall back", hold = true, limit = 8, done = all(side.skirmish, at_least(team.ticks, 5)), say = { "breaking" } },
    { "count", hold = true, limit = 2, done = below(team.size, 2), say = { "three", "two" } },
    { "go in", storm = true, limit = 16, say = { "go" } },
  },
  intent = "pull back and make you follow",
}
