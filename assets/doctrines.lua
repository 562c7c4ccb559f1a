-- A doctrine lists the routines that run before and after a unit's roles, the role set, and the enabled AI systems.
local function teamwork(...)
  return { "reports", "focus", "claims", "tactics", "belief", "fuzzy", ... }
end

local function squad(about, changes)
  return {
    about = about,
    roles = "squad",
    systems = changes.systems or teamwork(),
    tactics = changes.tactics,
    before = changes.before
      or {
        "survive", "duck", "report", "unstick", "recover", "revive", "obey", "press_on", "spot", "keep_together",
        "resupply", "fall_back",
      },
    after = { "lie_in_wait", "hunt" },
  }
end

doctrine "squad" (squad("The full controller: roles, tactics and shared reports.", {}))

doctrine "tracker" {
  about = "The baseline. Each unit chases, shoots, takes cover and throws for itself.",
  roles = "solo",
  before = { "survive", "unstick", "recover", "storm", "resupply" },
  after = { "chase", "hunt" },
}

doctrine "loner" {
  about = "The hard baseline: tracker, and ducks out of an aim as a squad does.",
  roles = "solo",
  before = { "survive", "duck", "unstick", "recover", "storm", "resupply" },
  after = { "chase", "hunt" },
}

-- A crew that plans its way past each obstacle, sneaks using `routine`, and fights as a squad when it must.
local function thieves(about, routine, ...)
  return squad(about, {
    systems = teamwork("planning", ...),
    before = {
      "survive", "duck", "report", "unstick", "recover", "revive", "gadgets", "specialties", "obey", routine,
      "press_on", "resupply", "fall_back",
    },
  })
end

doctrine "ghost" (
  thieves("Plans a quiet way past each obstacle, and deals out the jobs; fights as a squad when it must.", "infiltrate"))
doctrine "strangler" (thieves("Ghost, with one habit: takes down every guard that it can.", "strangle"))
doctrine "shadow" (
  thieves("Ghost, with one habit: keeps to the dark, and touches nobody that it can avoid.", "slip_past", "darkness"))

doctrine "rush" {
  about = "Goes straight for the objective, shooting.",
  roles = "solo",
  systems = { "focus" },
  before = { "survive", "unstick", "recover", "revive", "storm" },
  after = { "chase", "hunt" },
}

doctrine "assault" {
  about = "Fights its way to the objective, and fights well: cover, focus, gadgets and flanks.",
  roles = "solo",
  systems = { "reports", "focus", "claims" },
  before = { "survive", "unstick", "revive", "firefight", "recover", "advance" },
  after = { "chase", "hunt" },
}

doctrine "brawler" {
  extends = "assault",
  about = "Assault, but always shoots at the nearest enemy that it can hurt.",
  before = { "survive", "unstick", "revive", "brawl", "recover", "advance" },
}

doctrine "adaptive" (squad("A squad that favours the tactics that have worked on this opponent.", {
  systems = teamwork("learning"),
}))

doctrine "neural" (squad("A squad with a small trained network advising on tactics, roles and positions.", {
  systems = teamwork("network"),
}))

doctrine "elite" (squad("Adaptive and neural together: the guards on hard.", {
  systems = teamwork("learning", "network"),
}))

-- Training opponents with one fixed habit. Each has one tactic, and moves by its habit routine instead of by stance.
local function habit(about, tactic, routine)
  return squad(about, {
    tactics = { tactic },
    before = { "survive", "duck", "report", "unstick", "recover", "revive", "storm", "resupply", routine },
  })
end

doctrine "camper" (habit("Stays where it is, and waits.", "hold_exits", "camp"))
doctrine "rusher" (habit("Runs straight at the enemy.", "push", "charge"))
doctrine "outflanker" (habit("Always goes round the side.", "pincer", "go_round"))

doctrine "civilian" {
  about = "Wanders, flees and tells. For bystanders, not for sides.",
  systems = { "reports" },
  before = { "survive", "unstick", "bystander" },
}
