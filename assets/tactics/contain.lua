-- For too few against too many: keep the enemy in sight from out of his reach, call, and wait for the rest.
tactic "contain" {
  postures = { "defend" },
  score = 40 + 40 * below(side.fighting, 3) - 60 * any(side.skirmish, side.squad_coming),
  advance = least(100, 5 * side.stalemate),
  weights = { threat = -40, cover = 20 },
  steps = {
    { "contain", hold = true, limit = 25, done = at_least(team.ready, 3), say = { "holding" } },
    { "go in", limit = 6 },
  },
  intent = "keep you in sight, and wait for help",
}
