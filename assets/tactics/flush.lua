-- Grenades go in first, and rifles cover where the enemy will run. Nobody hurries.
local sprung = at_least(team.exposed, 2)
-- Suppressing fire wears down those with no vest. Against soldiers it only pins, and few rifles are enough for that.
local rifles = most(share(10), share(55) * no(side.skirmish))

tactic "flush" {
  postures = { "search", "attack", "defend" },
  score = 22 + term("grenades", (15 + 20 * no(side.skirmish)) * above(side.grenades, 0))
    + term("dug in", 6 * least(side.enemy_still, 5) + side.enemy_cover / 8),
  advance = 65,
  spacing = 6,
  quotas = { grenadier = share(100), marksman = rifles },
  weights = { cutoff = 20, trap = 50, escape = 40, pinned = -95, crowd = -40 },
  steps = {
    { "gather", hold = true, limit = 8, done = any(sprung, at_least(team.ready, least(3, side.fighting))), say = { "gathering" } },
    { "throw", hold = true, limit = 6, done = any(sprung, team.throwing, no(team.grenades)) },
    { "count", hold = true, limit = 2, done = sprung, say = { "three", "two" } },
    { "go in", storm = true, limit = 24, say = { "go" } },
  },
  intent = "lead with grenades",
}
