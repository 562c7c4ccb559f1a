-- A crew's jobs. The planner posts one for the obstacle in hand, and it goes to whoever can do it soonest. What the job
-- is, and whether it waits for the mark, comes with the role: see `do_job`.
local function job(name, badge, priority, why)
  role(name) {
    badge = badge,
    group = "heist",
    priority = priority,
    at_ease = true,
    quota = jobs(name),
    needs = below(job_cost(name), 9999),
    fitness = term("walk", 0 - job_cost(name)) + term("disguise", 20 * me.disguised),
    holder_bonus = 15,
    hand_back = { { "he can no longer do it", at_least(job_cost(name), 9999) } },
    tree = when(why, 1, do_job()),
  }
end

job("lock_opener", "O", 30, "he can open the lock")
job("switch_holder", "H", 30, "the door opens only while its switch is held")
job("second_key", "H", 30, "the door opens only when both its switches are held")
job("card_lifter", "K", 30, "a guard has the card")
job("climber", "C", 30, "he can get past where the others cannot")
job("saboteur", "T", 30, "the beams have to be turned off")
job("second", "2", 20, "a helmet takes two")
job("sleeper_pinner", "P", 10, "a sleeper is about to wake")
job("body_hider", "B", 5, "a body would be found")
